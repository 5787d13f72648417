import { Arrival } from "./arrival.ts";
import { messageOf, RecTreeError } from "./error.ts";

export type OnBytes = (loaded: number, total: number | null) => void;

export interface DownloadOptions {
  cache?: RequestCache;
  onBytes?: OnBytes;
  /** Where the bytes are gathered, for a caller who wants the first of them early. */
  arrival?: Arrival;
  /** How many milliseconds may pass without a byte. */
  timeout?: number;
}

const DEFAULT_TIMEOUT_MS = 15_000;
/** A timer that is set for longer rings at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** Object stores answer 403 for a file that they lack. */
const MISSING_STATUSES = [403, 404, 410];

/** A whole file, whatever type and length the server claims for it. */
export async function download(url: string | URL, options: DownloadOptions = {}): Promise<ArrayBuffer> {
  const { cache, onBytes, arrival = new Arrival(), timeout = DEFAULT_TIMEOUT_MS } = options;
  const stalled = new AbortController();
  const wait = () => setTimeout(() => stalled.abort(), Math.min(timeout, LONGEST_TIMEOUT_MS));
  let timer = wait();
  let isMissing = false;
  try {
    const response = await fetch(url, { cache, signal: stalled.signal });
    isMissing = MISSING_STATUSES.includes(response.status);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // The length of a compressed response is not that of the file.
    const claimed = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
    const reader = response.body?.getReader();
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      clearTimeout(timer);
      timer = wait();
      arrival.add(read.value);
      onBytes?.(arrival.length, arrival.length <= claimed ? claimed : null);
    }
    return arrival.first(arrival.length).buffer;
  } catch (cause) {
    const reason = stalled.signal.aborted ? `nothing arrived for ${timeout / 1000} seconds` : messageOf(cause);
    throw new RecTreeError("download-failed", `${url} could not be downloaded: ${reason}`, { cause, isMissing });
  } finally {
    arrival.end();
    clearTimeout(timer);
  }
}
