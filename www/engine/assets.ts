/** Where the engine's files are. The npm package has its own version of this module, written by the build. */

export const engineWasm: URL = new URL("./wasm/engine/engine_bg.wasm", import.meta.url);
export const importerWasm: URL = new URL("./wasm/importer/importer_bg.wasm", import.meta.url);
export const packerWasm: URL = new URL("./wasm/packer/packer_bg.wasm", import.meta.url);
