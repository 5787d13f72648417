import { load } from "../engine/browser.ts";
import { RecTreeError } from "../engine/error.ts";
import type { Engine, ErrorCode, Progress } from "../engine/types.ts";

/** How long a download may stall when there is a copy to turn to. */
const PATIENCE_MS = 4000;
const CURED_BY_COPY: ErrorCode[] = ["download-failed", "bad-data"];

export interface Started {
  engine: Engine;
  /** The server's data file could not be had, so the engine runs on the one that was kept for use offline. */
  isOnCopy: boolean;
}

async function offlineCopy(data: URL | Uint8Array): Promise<Response | undefined> {
  return data instanceof URL && navigator.serviceWorker?.controller ? caches.match(data) : undefined;
}

/** The copy is chosen here and not by the service worker, which cannot take back a file that stalls half way. */
export async function startEngine(data: URL | Uint8Array, onProgress: (progress: Progress) => void): Promise<Started> {
  // The page fetches the importer together with its views, and the widget has none.
  const options = { onProgress, prepareImports: false };
  const copy = await offlineCopy(data).catch(() => undefined);
  try {
    return { engine: await load({ ...options, data, timeout: copy && PATIENCE_MS }), isOnCopy: false };
  } catch (error) {
    if (!copy || !(error instanceof RecTreeError && CURED_BY_COPY.includes(error.code))) throw error;
    return { engine: await load({ ...options, data: await copy.arrayBuffer() }), isOnCopy: true };
  }
}
