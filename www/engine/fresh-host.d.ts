/** A new copy of `host.ts` and its wasm glue, so that engines on one thread share no memory. The build writes it. */
export function freshHost(): typeof import("./host.ts");
