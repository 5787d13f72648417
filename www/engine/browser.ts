/** `rectree/core` in a browser. */

import { browserThread } from "./browser-thread.ts";
// Inline, so that it starts from a blob: that works from a CDN and under any bundler, and the worker inherits the
// page's content security policy.
import EngineWorker from "./browser-worker.ts?worker&inline";
import { download } from "./download.ts";
import { packOn } from "./files.ts";
import { open, type Platform } from "./open.ts";
import { checkedLoadOptions } from "./options.ts";
import type { DataLoadOptions, Engine, Packed, PackFiles, PackOptions } from "./types.ts";

export { RecTreeError } from "./error.ts";
export type * from "./types.ts";

const platform: Platform = {
  read: download,
  start: browserThread(EngineWorker),
  importer: async () => browserThread((await import("./browser-importer-worker.ts?worker&inline")).default),
  packer: async () => browserThread((await import("./browser-packer-worker.ts?worker&inline")).default),
};

/** How long after the engine starts a page counts as idle. */
const IDLE_MS = 1000;

/** Reads a `.rtree` file and builds its tree, in a worker. */
export async function load(options: DataLoadOptions): Promise<Engine> {
  const checked = checkedLoadOptions(options);
  const engine = await open(platform, checked);
  // Only a visitor who comes to import needs to hear of a failure.
  if (checked.prepareImports ?? true) setTimeout(() => engine.prepareImports().catch(() => {}), IDLE_MS);
  return engine;
}

/** Turns a site's tables into a `.rtree` file, in a worker. */
export function pack(files: PackFiles, options?: PackOptions): Promise<Packed> {
  return packOn(platform, files, options);
}
