/** Downloading one large file whose checksum is known. */
import { createHash } from "node:crypto";
import { createReadStream, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { type Client, progress, Refusal, request, retrying } from "./http.ts";

const PARTIAL = 206;
/** The answer to a request for what follows the end of the file. */
const NOTHING_LEFT = 416;

export async function sha256Of(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** Makes `path` the file at `url`, unless it is already. It goes on from where any earlier attempt stopped. */
export async function download(client: Client, url: string, sha256: string, path: string): Promise<void> {
  if (existsSync(path) && (await sha256Of(path)) === sha256) return client.say(`${path} is downloaded already`);
  client.say(`Downloading ${url}`);
  const part = `${path}.part`;
  const report = progress(client, "downloaded");
  let furthest = 0;

  await retrying(client, async (forgive) => {
    const had = statSync(part, { throwIfNoEntry: false })?.size ?? 0;
    const headers = { "accept-encoding": "identity", ...(had > 0 && { range: `bytes=${had}-` }) };
    const start = await request(client, url, { headers, expected: NOTHING_LEFT }, async (response, body) => {
      if (response.status === NOTHING_LEFT) return had;
      // A server may ignore the range, and send it all.
      const start = response.status === PARTIAL ? had : 0;
      const total = start + Number(response.headers.get("content-length") ?? Infinity);
      const file = await open(part, start > 0 ? "a" : "w");
      try {
        let size = start;
        for await (const chunk of body) {
          await file.appendFile(chunk);
          size += chunk.length;
          if (size > furthest) forgive();
          furthest = Math.max(furthest, size);
          report(size / total);
        }
      } finally {
        await file.close();
      }
      return start;
    });

    const found = await sha256Of(part);
    if (found === sha256) return renameSync(part, path);
    rmSync(part);
    if (start > 0) throw new Error("the resumed download is damaged, and must start over");
    throw new Refusal(`its SHA-256 is ${found}, and should be ${sha256}`);
  });
}
