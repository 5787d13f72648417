/** `load`, apart from what differs between browsers and Node. */
import { engineWasm } from "./assets.ts";
import { Channel, type StartThread } from "./channel.ts";
import type { DownloadOptions } from "./download.ts";
import { RecTreeError } from "./error.ts";
import { importing } from "./files.ts";
import type { DataLoadOptions, Engine, Info } from "./types.ts";

export interface Platform {
  read(source: string | URL, options?: DownloadOptions): Promise<ArrayBuffer>;
  start: StartThread;
  /** The workers that import and that pack, which are not part of the first load. */
  importer(): Promise<StartThread>;
  packer(): Promise<StartThread>;
}

/** `options` have been checked. */
export async function open(platform: Platform, options: DataLoadOptions): Promise<Engine> {
  const { data, algorithm = "rectree", onProgress, timeout } = options;
  if (typeof WebAssembly !== "object") throw new RecTreeError("unsupported", "WebAssembly is missing or turned off");

  // The worker starts while the files arrive.
  const channel = new Channel(platform.start);
  try {
    const [wasm, bytes] = await Promise.all([
      platform.read(engineWasm, { timeout }),
      readData(platform, data, {
        timeout,
        onBytes: (loaded, total) => onProgress?.({ stage: "download", loaded, total }),
      }),
    ]);
    onProgress?.({ stage: "build", loaded: bytes.byteLength, total: bytes.byteLength });
    const info = await channel.call<Info>("open", [wasm, bytes, algorithm], [wasm]);
    return connect(channel, info, importing(platform, bytes));
  } catch (error) {
    channel.close();
    throw error;
  }
}

async function readData(
  platform: Platform,
  data: DataLoadOptions["data"],
  options: DownloadOptions,
): Promise<ArrayBuffer> {
  // A data file keeps its name when it is replaced, so a cached copy is checked with the server.
  if (typeof data === "string" || data instanceof URL) return platform.read(data, { ...options, cache: "no-cache" });
  // The bytes are kept for imports, so the caller must be free to change theirs.
  return ArrayBuffer.isView(data) ? new Uint8Array(data).buffer : data.slice(0);
}

function connect(channel: Channel, info: Info, imports: ReturnType<typeof importing>): Engine {
  const query =
    (method: keyof Engine) =>
    <Result>(...args: unknown[]) =>
      channel.call<Result>(method, args);
  return {
    info,
    recommend: query("recommend"),
    recommendTogether: query("recommendTogether"),
    shelves: query("shelves"),
    predict: query("predict"),
    explain: query("explain"),
    chain: query("chain"),
    ask: query("ask"),
    similar: query("similar"),
    trending: query("trending"),
    search: query("search"),
    understand: query("understand"),
    items: query("items"),
    accuracy: query("accuracy"),
    taste: query("taste"),
    tree: query("tree"),
    favourites: query("favourites"),
    identify: query("identify"),
    convert: query("convert"),
    ...imports,
    close() {
      channel.close();
      imports.close();
    },
  };
}
