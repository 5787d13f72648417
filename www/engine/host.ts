/** The engine as its thread holds it. It answers in JSON text. */
import { answer, compile } from "./answer.ts";
import type { Call, Reply } from "./channel.ts";
import { Engine, findStart, initSync } from "./wasm/engine/engine.js";

let engine: Engine | undefined;

const opener = {
  prepare(wasm: ArrayBuffer): void {
    initSync({ module: compile(wasm) });
  },
  findStart,
  open(data: ArrayBuffer, algorithm: string): string {
    engine = new Engine(new Uint8Array(data), algorithm);
    return engine.info();
  },
};

export function handle(call: Call): Reply {
  return answer(engine ?? opener, call);
}
