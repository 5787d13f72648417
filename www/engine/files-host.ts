/** One import or pack, as its worker does it. */
import { answer, compile } from "./answer.ts";
import type { Call, Reply } from "./channel.ts";
import type { Packed } from "./file-types.ts";
import { Importer, initSync, pack } from "./wasm/files/files.js";

function importerFor(wasm: ArrayBuffer, data: ArrayBuffer): Importer {
  initSync({ module: compile(wasm) });
  return new Importer(new Uint8Array(data));
}

export function handle(call: Call, post: (reply: Reply) => void): void {
  const jobs = {
    importRatings: (wasm: ArrayBuffer, data: ArrayBuffer, name: string, bytes: Uint8Array, options: unknown) =>
      importerFor(wasm, data).importRatings(name, bytes, options),
    matchRows: (wasm: ArrayBuffer, data: ArrayBuffer, rows: unknown) => importerFor(wasm, data).matchRows(rows),
    pack(wasm: ArrayBuffer, files: unknown, options: unknown): Packed {
      initSync({ module: compile(wasm) });
      return pack(files, options, (stage: string, share: number) => post({ id: call.id, progress: { stage, share } }));
    },
  };
  post(answer(jobs, call));
}
