/** The worker's side of a channel. */
import type { Call, Reply } from "./channel.ts";
import { messageOf, RecTreeError } from "./error.ts";

/** Calls a method of `target`. An error without a code is a trap or a fault, after which the wasm cannot be trusted. */
export function answer(target: object, { id, method, args }: Call): Reply {
  try {
    return { id, result: Reflect.apply(Reflect.get(target, method), target, args) ?? null };
  } catch (error) {
    const { code, previews } = (error ?? {}) as Partial<RecTreeError>;
    return { id, code: typeof code === "string" ? code : "crashed", message: messageOf(error), previews };
  }
}

export function compile(wasm: ArrayBuffer): WebAssembly.Module {
  if (new TextDecoder().decode(wasm.slice(0, 4)) !== "\0asm") {
    throw new RecTreeError("download-failed", "the server sent something else in place of the engine's .wasm file");
  }
  try {
    return new WebAssembly.Module(wasm);
  } catch (error) {
    throw new RecTreeError("unsupported", `WebAssembly with SIMD cannot be run here: ${messageOf(error)}`);
  }
}
