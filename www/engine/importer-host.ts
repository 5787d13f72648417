/** One import, as its worker does it. */
import { answer, compile } from "./answer.ts";
import type { Call, Reply } from "./channel.ts";
import { Importer, initSync } from "./wasm/importer/importer.js";

function importerFor(wasm: ArrayBuffer, data: ArrayBuffer): Importer {
  initSync({ module: compile(wasm) });
  return new Importer(new Uint8Array(data));
}

const jobs = {
  importRatings: (wasm: ArrayBuffer, data: ArrayBuffer, name: string, bytes: Uint8Array, options: unknown) =>
    importerFor(wasm, data).importRatings(name, bytes, options),
  matchRows: (wasm: ArrayBuffer, data: ArrayBuffer, rows: unknown) => importerFor(wasm, data).matchRows(rows),
};

export function handle(call: Call): Reply {
  return answer(jobs, call);
}
