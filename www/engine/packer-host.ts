/** One pack, as its worker does it. */
import { answer, compile } from "./answer.ts";
import type { Call, Reply } from "./channel.ts";
import type { Packed } from "./file-types.ts";
import { initSync, pack } from "./wasm/packer/packer.js";

export function handle(call: Call, post: (reply: Reply) => void): void {
  const jobs = {
    pack(wasm: ArrayBuffer, files: unknown, options: unknown): Packed {
      initSync({ module: compile(wasm) });
      return pack(files, options, (stage: string, share: number) => post({ id: call.id, progress: { stage, share } }));
    },
  };
  post(answer(jobs, call));
}
