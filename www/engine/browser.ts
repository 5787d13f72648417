/** The npm package in a browser. */

import { browserThread } from "./browser-thread.ts";
// Inline, so that it starts from a blob: that works from a CDN and under any bundler, and the worker inherits the
// page's content security policy.
import EngineWorker from "./browser-worker.ts?worker&inline";
import { download } from "./download.ts";
import { open } from "./open.ts";
import type { Engine, LoadOptions } from "./types.ts";

export { RecTreeError } from "./error.ts";
export type * from "./types.ts";

/** Reads a `.rtree` file and builds its tree, in a worker. */
export function load(options: LoadOptions = {}): Promise<Engine> {
  return open({ read: download, start: browserThread(EngineWorker) }, options);
}
