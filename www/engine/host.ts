/** The engine as its thread holds it. */
import { answer, compile } from "./answer.ts";
import type { Call, Reply } from "./channel.ts";
import type { Info } from "./types.ts";
import { Engine, initSync } from "./wasm/engine/engine.js";

let engine: Engine | undefined;

const opener = {
  open(wasm: ArrayBuffer, data: ArrayBuffer, algorithm: string): Info {
    initSync({ module: compile(wasm) });
    engine = new Engine(new Uint8Array(data), algorithm);
    return engine.info();
  },
};

export function handle(call: Call): Reply {
  return answer(engine ?? opener, call);
}
