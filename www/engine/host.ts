/** The engine as its thread holds it. */
import { answer, compile } from "./answer.ts";
import type { Call, Reply } from "./channel.ts";
import type { Info } from "./types.ts";
import { Engine, findStart, initSync } from "./wasm/engine/engine.js";

let engine: Engine | undefined;

const opener = {
  prepare(wasm: ArrayBuffer): void {
    initSync({ module: compile(wasm) });
  },
  findStart,
  open(data: ArrayBuffer, algorithm: string): Info {
    engine = new Engine(new Uint8Array(data), algorithm);
    return engine.info();
  },
};

export function handle(call: Call): Reply {
  return answer(engine ?? opener, call);
}
