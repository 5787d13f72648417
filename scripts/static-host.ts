/** A static host for the tests and the benchmark. It serves `dist/site/` under any path, gzipped, and keeps a log. */
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export interface Host {
  origin: string;
  /** The site's address, under a sub-path. */
  url: string;
  requests: { method: string; url: string; cookie?: string; bodyBytes: number; sentBytes: number }[];
  /** By path within the site: what to serve in a file's place, or a status to answer with, or where to redirect. */
  overrides: Map<string, Uint8Array | string | number | URL>;
  /** By path within the site: how many bytes to send before falling silent. With 0, not even a header is sent. */
  stalls: Map<string, number>;
  /** Ends the stalls, and sends the rest of every answer that has begun. */
  resume(): void;
  /** While true, every connection is dropped. */
  down: boolean;
  close(): void;
}

/**
 * A `plain` host compresses nothing, and sends no header but the type: none for CORS, the cache or the length.
 * Style sheets come `stylesDelay` milliseconds late. `data` is the file that it serves as `default.rtree`.
 */
export async function startHost(
  folder = "dist/site",
  { plain = false, stylesDelay = 0, data = `${folder}/default.rtree` } = {},
): Promise<Host> {
  const stalled: (() => void)[] = [];
  const server = createServer(async (request, response) => {
    if (host.down) return void request.socket.destroy();
    const { method = "", url = "", headers } = request;
    let bodyBytes = 0;
    for await (const chunk of request) bodyBytes += chunk.length;
    // The first folder of the path names the site, so one origin can hold several.
    const path = new URL(url, host.origin).pathname.split("/").slice(2).join("/") || "index.html";
    if (stylesDelay > 0 && path.endsWith(".css")) await setTimeout(stylesDelay);
    const file = path === "default.rtree" ? data : `${folder}/${path}`;
    const content = host.overrides.get(path) ?? (existsSync(file) ? readFileSync(file) : 404);
    if (content instanceof URL) return void response.writeHead(302, { location: content.href }).end();
    const body = (plain ? Buffer.from : gzipSync)(typeof content === "number" ? "" : content);
    host.requests.push({ method, url, cookie: headers.cookie, bodyBytes, sentBytes: body.length });
    const stall = host.stalls.get(path);
    if (stall === 0) return;
    response.writeHead(typeof content === "number" ? content : 200, {
      // Wrong for .wasm and .rtree, on purpose.
      "content-type": TYPES[extname(path)] ?? "text/plain",
      ...(!plain && { "content-encoding": "gzip", "cache-control": "max-age=600", "access-control-allow-origin": "*" }),
    });
    if (!stall) return void response.end(body);
    response.write(body.subarray(0, stall));
    stalled.push(() => response.end(body.subarray(stall)));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = () => server.close().closeAllConnections();
  const host: Host = {
    origin,
    url: `${origin}/films/`,
    requests: [],
    overrides: new Map(),
    stalls: new Map(),
    resume() {
      host.stalls.clear();
      for (const finish of stalled.splice(0)) finish();
    },
    down: false,
    close,
  };
  return host;
}
