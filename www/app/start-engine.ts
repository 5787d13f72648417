import { load } from "../engine/browser.ts";
import { download } from "../engine/download.ts";
import type { Engine, Progress } from "../engine/types.ts";

export interface Started {
  engine: Engine;
  /** It runs on the data file that was kept for use offline, and the server has not sent the same one. */
  isOnCopy: boolean;
}

interface Watcher {
  onProgress(progress: Progress): void;
  /** Called with each engine that is better than the last. */
  onStarted(started: Started): void;
  /** Whether an engine on the start of the file is of any use. */
  takesEarly: boolean;
}

// The page fetches the importer together with its views, and the widget has none.
const OPTIONS = { prepareImports: false };

async function offlineCopy(data: URL): Promise<ArrayBuffer | undefined> {
  return navigator.serviceWorker?.controller ? (await caches.match(data))?.arrayBuffer() : undefined;
}

function isSame(one: ArrayBuffer, other: ArrayBuffer): boolean {
  const [a, b] = [new Uint8Array(one), new Uint8Array(other)];
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length && at === b.length;
}

/** Starts on the `copy`, and moves to the server's file if that turns out to be another that works. */
async function startOnCopy(copy: ArrayBuffer, data: URL, { onStarted }: Watcher): Promise<void> {
  const arriving = download(data, { cache: "no-cache" });
  arriving.catch(() => {});
  const kept = await load({ ...OPTIONS, data: copy }).catch(() => null);
  if (kept) onStarted({ engine: kept, isOnCopy: true });
  try {
    const fresh = await arriving;
    onStarted({
      engine: kept && isSame(copy, fresh) ? kept : await load({ ...OPTIONS, data: fresh }),
      isOnCopy: false,
    });
  } catch (error) {
    if (!kept) throw error;
  }
}

/** Gives an engine as soon as there can be one, and rejects if the whole data cannot be had. */
export async function startEngine(data: URL | Uint8Array, watcher: Watcher): Promise<void> {
  const { onProgress, onStarted, takesEarly } = watcher;
  const copy = data instanceof URL && (await offlineCopy(data).catch(() => undefined));
  if (copy) return startOnCopy(copy, data, watcher);
  const take = (engine: Engine) => onStarted({ engine, isOnCopy: false });
  take(await load({ ...OPTIONS, data, onProgress, onEarly: takesEarly ? take : undefined }));
}
