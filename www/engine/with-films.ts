/**
 * The npm package's main entry: `rectree/core`, and the default films. They are apart because a bundler copies every file
 * that a module names, whether or not it is ever fetched. In Node, the build puts `node.ts` in the place of `browser.ts`.
 */
import { load as loadData } from "./browser.ts";
import { defaultData } from "./default-data.ts";
import type { DataLoadOptions, Engine, LoadOptions } from "./types.ts";

export * from "./browser.ts";

/** Reads a `.rtree` file, or else the default films, and builds its tree. */
export function load(options?: LoadOptions): Promise<Engine> {
  // Anything but an object is passed on as it is, to be refused.
  const isObject = Object.prototype.toString.call(options ?? {}) === "[object Object]";
  return loadData(isObject ? { ...options, data: options?.data ?? defaultData } : (options as DataLoadOptions));
}
