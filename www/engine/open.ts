/** `load`, apart from what differs between browsers and Node. */
import { Arrival } from "./arrival.ts";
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

/** The bytes that say where a file's start is. */
const HEAD_BYTES = 24;
/** A download that takes no longer than this gets no early engine, whose lists would only flash by. */
const GRACE_MS = 250;

/** `options` have been checked. */
export async function open(platform: Platform, options: DataLoadOptions): Promise<Engine> {
  const { data, algorithm = "rectree", onProgress, onEarly, timeout } = options;
  if (typeof WebAssembly !== "object") throw new RecTreeError("unsupported", "WebAssembly is missing or turned off");

  // The worker starts while the files arrive.
  const [channel, arrival] = [new Channel(platform.start), new Arrival()];
  try {
    const wasm = platform.read(engineWasm, { timeout });
    // The wasm comes first, or the rest of the data would take half of a slow connection from it.
    if (onEarly) void openEarly(platform, await wasm, arrival, algorithm).then((early) => early && onEarly(early));
    const [, bytes] = await Promise.all([
      wasm.then((code) => channel.call("prepare", [code])),
      readData(platform, data, {
        timeout,
        arrival,
        onBytes: (loaded, total) => onProgress?.({ stage: "download", loaded, total }),
      }),
    ]);
    onProgress?.({ stage: "build", loaded: bytes.byteLength, total: bytes.byteLength });
    return await build(platform, channel, bytes, algorithm);
  } catch (error) {
    channel.close();
    throw error;
  } finally {
    arrival.end();
  }
}

/** An engine on the start of the file that is arriving. Null if it has none, or if the download is over by then. */
async function openEarly(
  platform: Platform,
  wasm: ArrayBuffer,
  arrival: Arrival,
  algorithm: string,
): Promise<Engine | null> {
  if (!(await arrival.reaches(HEAD_BYTES))) return null;
  await new Promise((resolve) => setTimeout(resolve, GRACE_MS));
  if (arrival.isOver) return null;
  let channel: Channel | undefined;
  try {
    channel = new Channel(platform.start);
    await channel.call("prepare", [wasm]);
    const [from, to]: number[] = JSON.parse(await channel.call<string>("findStart", [arrival.first(HEAD_BYTES)]));
    if (to && (await arrival.reaches(to))) {
      const engine = await build(platform, channel, arrival.first(to).buffer.slice(from ?? 0), algorithm);
      if (!arrival.isOver) return { ...engine, isEarly: true };
    }
  } catch {
    // The whole file has the same fault, and `load` reports it.
  }
  channel?.close();
  return null;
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

/** Builds an engine on a thread that has its wasm. */
async function build(platform: Platform, channel: Channel, data: ArrayBuffer, algorithm: string): Promise<Engine> {
  const info: Info = JSON.parse(await channel.call<string>("open", [data, algorithm]));
  const imports = importing(platform, data);
  const query =
    (method: keyof Engine) =>
    <Result>(...args: unknown[]) =>
      channel.call<string>(method, args).then<Result>(JSON.parse);
  return {
    info,
    isEarly: false,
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
