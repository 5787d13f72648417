/** `rectree/core` in Node. */
import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers";
import { Worker } from "node:worker_threads";
import type { StartThread } from "./channel.ts";
import { download } from "./download.ts";
import { messageOf, RecTreeError } from "./error.ts";
import { packOn } from "./files.ts";
import { freshHost } from "./fresh-host.js";
import { open, type Platform } from "./open.ts";
import { checkedLoadOptions } from "./options.ts";
import type { DataLoadOptions, Engine, Packed, PackFiles, PackOptions } from "./types.ts";

export { RecTreeError };

const read: Platform["read"] = async (source, options) => {
  if (/^https?:/i.test(String(source))) return download(source, options);
  const file = await readFile(/^file:/i.test(String(source)) ? new URL(source) : source).catch((cause: unknown) => {
    throw new RecTreeError("download-failed", `${source} could not be read: ${messageOf(cause)}`, { cause });
  });
  options?.onBytes?.(file.length, file.length);
  return new Uint8Array(file).buffer;
};

/** `script` is a file beside this one in the package. */
function nodeThread(script: string): StartThread {
  return (onReply, onCrash) => {
    // Some of the program's own flags, such as --input-type, would stop a worker from starting.
    const worker = new Worker(new URL(script, import.meta.url), { execArgv: [] });
    worker.on("message", onReply);
    worker.on("error", (error) => onCrash(messageOf(error)));
    worker.on("exit", () => onCrash("its worker ended"));
    return {
      post: (call, transfer) => worker.postMessage(call, transfer),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      stop: () => void worker.terminate(),
    };
  };
}

/** The calling thread, which saves starting a worker and copying every question and answer. */
const ownThread: StartThread = (onReply) => {
  let host: ReturnType<typeof freshHost> | null = freshHost();
  return {
    // The answer waits its turn, so that a loop of calls cannot starve the program's other work.
    post: (call) => void (host && setImmediate(onReply, host.handle(call))),
    stop() {
      host = null;
    },
  };
};

const platform: Platform = {
  read,
  start: ownThread,
  importer: async () => nodeThread("./node-importer-worker.js"),
  packer: async () => nodeThread("./node-packer-worker.js"),
};

/** Reads a `.rtree` file, from a path or a URL, and builds its tree. */
export async function load(options: DataLoadOptions): Promise<Engine> {
  const checked = checkedLoadOptions(options);
  return open(checked.worker ? { ...platform, start: nodeThread("./node-worker.cjs") } : platform, checked);
}

/** Turns a site's tables into a `.rtree` file, in a worker thread. */
export function pack(files: PackFiles, options?: PackOptions): Promise<Packed> {
  return packOn(platform, files, options);
}
