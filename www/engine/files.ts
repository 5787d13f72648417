/** Importing and packing. Each job has a worker of its own and a wasm for its kind, whose memory goes when the job ends. */
import { importerWasm, packerWasm } from "./assets.ts";
import { Channel, type StartThread } from "./channel.ts";
import { messageOf, RecTreeError } from "./error.ts";
import type { FileRoles, Import, NamedFile, Packed, PackFiles, PackOptions, PackProgress } from "./file-types.ts";
import type { Platform } from "./open.ts";
import { given, refuseUnknown } from "./options.ts";
import type { Engine } from "./types.ts";

/** The readers refuse the same sizes, but only once a file is in memory. */
const LARGEST_HISTORY_MB = 256;
const LARGEST_TABLE_MB = 2000;

const ROLES = ["ratings", "items", "links", "licence", "lists", "keep"];

type Tool = "importer" | "packer";

const WASM = { importer: importerWasm, packer: packerWasm };
const tools: { [tool in Tool]?: Promise<[ArrayBuffer, StartThread]> } = {};

function fetchTool(platform: Platform, tool: Tool): Promise<[ArrayBuffer, StartThread]> {
  tools[tool] ??= Promise.all([platform.read(WASM[tool]), platform[tool]()]).catch((cause: unknown) => {
    tools[tool] = undefined;
    throw cause instanceof RecTreeError ? cause : new RecTreeError("download-failed", messageOf(cause), { cause });
  });
  return tools[tool];
}

async function bytesOf(content: unknown, name: string, largestMb: number): Promise<Uint8Array> {
  const size = content instanceof Blob ? content.size : ((content as ArrayBuffer | null)?.byteLength ?? 0);
  if (size > largestMb * 2 ** 20) throw new RecTreeError("too-large", `${name} is over the limit of ${largestMb} MB`);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (!(content instanceof Blob)) {
    throw new RecTreeError("bad-option", `${name} must be a Uint8Array, an ArrayBuffer or a Blob`);
  }
  const buffer = await content.arrayBuffer().catch((cause: unknown) => {
    throw new RecTreeError("bad-file", `${name} cannot be read: it may be a folder, or have changed`, { cause });
  });
  return new Uint8Array(buffer);
}

function withRatings(outcome: Omit<Import, "ratings">): Import {
  const ratings = outcome.rows.flatMap(({ result, item, rating }) =>
    result === "imported" && item !== null ? { item, rating: rating ?? undefined } : [],
  );
  return { ...outcome, ratings };
}

type Importing = Pick<Engine, "prepareImports" | "importRatings" | "matchRows" | "close">;

/** The part of an engine that matches histories against the `.rtree` file in `data`. */
export function importing(platform: Platform, data: ArrayBuffer): Importing {
  const running = new Set<Channel>();
  let isClosed = false;

  async function prepare(): Promise<[ArrayBuffer, StartThread]> {
    const fetched = isClosed ? undefined : await fetchTool(platform, "importer");
    if (!fetched || isClosed) throw new RecTreeError("closed", "the engine is closed");
    return fetched;
  }

  async function run(method: string, ...args: unknown[]): Promise<Import> {
    const [wasm, start] = await prepare();
    const channel = new Channel(start);
    running.add(channel);
    try {
      return withRatings(JSON.parse(await channel.call<string>(method, [wasm, data, ...args])));
    } finally {
      running.delete(channel);
      channel.close();
    }
  }

  return {
    prepareImports: async () => void (await prepare()),
    async importRatings(file, options) {
      const { name: named, ...settings } = given(options, "{ outOf: 10 }");
      const name = String(named ?? (file as Partial<File> | null)?.name ?? "the file");
      return run("importRatings", name, await bytesOf(file, name, LARGEST_HISTORY_MB), settings);
    },
    matchRows: (rows) => run("matchRows", rows),
    close() {
      isClosed = true;
      for (const channel of running) channel.close();
    },
  };
}

async function read(part: FileRoles[keyof FileRoles]): Promise<unknown> {
  if (Array.isArray(part)) return Promise.all(part.map(read));
  const file = part as (NamedFile & { files?: NamedFile[] }) | undefined;
  if (Array.isArray(file?.files)) return { name: file.name, files: await read(file.files) };
  const content = file instanceof Blob ? file : file?.bytes;
  return file && { name: file.name, bytes: await bytesOf(content, file.name ?? "a file", LARGEST_TABLE_MB) };
}

async function readFiles(files: PackFiles): Promise<unknown> {
  if (Array.isArray(files)) return read(files);
  const roles = Object.entries<FileRoles[keyof FileRoles]>({ ...(files as object) });
  refuseUnknown(
    roles.map(([role]) => role),
    ROLES,
    "role",
  );
  return Object.fromEntries(await Promise.all(roles.map(async ([role, file]) => [role, await read(file)])));
}

export async function packOn(platform: Platform, files: PackFiles, options?: PackOptions): Promise<Packed> {
  const { onProgress, signal, ...settings } = given(options, '{ noun: "book" }');
  const [[wasm, start], contents] = await Promise.all([fetchTool(platform, "packer"), readFiles(files)]);
  const channel = new Channel(start);
  const close = () => channel.close();
  if (signal?.aborted) close();
  signal?.addEventListener("abort", close);
  try {
    return await channel.call<Packed, PackProgress>("pack", [wasm, contents, settings], [], onProgress);
  } finally {
    signal?.removeEventListener("abort", close);
    close();
  }
}
