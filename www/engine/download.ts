import { messageOf, RecTreeError } from "./error.ts";

export type OnBytes = (loaded: number, total: number | null) => void;

/** A whole file, whatever type and length the server claims for it. */
export async function download(url: string | URL, cache: RequestCache, onBytes?: OnBytes): Promise<ArrayBuffer> {
  try {
    const response = await fetch(url, { cache });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // The length of a compressed response is not that of the file.
    const claimed = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let loaded = 0;
    const reader = response.body?.getReader();
    for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
      chunks.push(read.value);
      loaded += read.value.length;
      onBytes?.(loaded, loaded <= claimed ? claimed : null);
    }
    const bytes = new Uint8Array(loaded);
    let filled = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, filled);
      filled += chunk.length;
    }
    return bytes.buffer;
  } catch (cause) {
    throw new RecTreeError("download-failed", `${url} could not be downloaded: ${messageOf(cause)}`, { cause });
  }
}
