/** `npm run data` as a whole. Both addresses are always given, so that no test reaches the real services. */
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { load } from "rectree";
import { openProfile } from "rectree/profile";
import { afterAll, beforeAll, expect, test } from "vitest";
import { unpack } from "../../scripts/data/movielens.ts";
import { BINARY, rectree } from "../api/command-line.ts";
import { storage } from "../profile/storage.ts";
import { movieLensZip, sha256, startFileServer, startSparqlServer, status } from "./servers.ts";

const USERS = 67;
/** The embedded films have Cosmos as 77658. */
const IDS = [6, 117887, 171495, 999999];
const ratings = Array.from(
  { length: IDS.length * USERS },
  (_, n) => `${1 + Math.floor(n / IDS.length)},${IDS[n % IDS.length]},${0.5 + (n % 10) / 2},1500000000`,
);
const zip = await movieLensZip({
  "README.txt": readFileSync("data/LICENSE.txt"),
  "checksums.txt": "",
  "links.csv":
    "movieId,imdbId,tmdbId\r\n6,0113277,949\r\n117887,1109624,116149\r\n171495,0081846,\r\n999999,0000001,\r\n",
  "movies.csv":
    'movieId,title,genres\r\n6,Heat (1995),Action|Crime\r\n117887,Paddington (2014),Comedy\r\n171495,Cosmos,Documentary\r\n999999,"Unknown, The (1894)",(no genres listed)\r\n',
  "ratings.csv": `userId,movieId,rating,timestamp\r\n${ratings.join("\r\n")}\r\n`,
  "tags.csv": `userId,movieId,tag,timestamp\r\n${[1, 2, 3].map((user) => `${user},999999,dance,1500000000\r\n`).join("")}`,
});
const groupLens = await startFileServer(zip);
const wikidata = await startSparqlServer(readFileSync(new URL("wikidata.ttl", import.meta.url), "utf8"));
const folder = mkdtempSync(join(tmpdir(), "rectree-"));
const FILE = join(folder, "films.rtree");

function data(checksum = sha256(zip)): Promise<{ isDone: boolean; said: string }> {
  const services = ["--movielens", groupLens.url, "--sha256", checksum, "--wikidata", wikidata.url];
  const args = ["--import", "tsx", "scripts/data/current.ts", ...services, "--folder", folder, "--rectree", BINARY];
  return new Promise((done) =>
    execFile(process.execPath, [...args, "--contact", "me@example.org"], (error, _, said) =>
      done({ isDone: !error, said }),
    ),
  );
}

let withoutWikidata: { said: string; bytes: Buffer };

beforeAll(async () => {
  wikidata.faults = [status(403)];
  withoutWikidata = { ...(await data()), bytes: readFileSync(FILE) };
  expect(await data()).toEqual({ isDone: true, said: expect.not.stringContaining("failed") });
}, 180_000);
afterAll(() => {
  for (const server of [groupLens, wikidata]) server.close();
  rmSync(folder, { recursive: true });
});

test("when only Wikidata fails, it packs without it and says so", async () => {
  expect(withoutWikidata.said).toContain("Wikidata failed (the server answered 403), so the file is packed without it");
  const engine = await load({ data: withoutWikidata.bytes });
  expect(engine.info.credit).not.toContain("Wikidata");
  expect(await engine.items(["paddington-2014", "tt9000001"])).toMatchObject([{ raters: USERS }, null]);
});

test("the file has MovieLens's ratings, Wikidata's facts and films, and the project's tables beneath", async () => {
  const engine = await load({ data: FILE });
  expect(engine.info).toMatchObject({
    users: USERS,
    credit: expect.stringMatching(/GroupLens.*Wikidata.*model-labelled/),
  });
  expect(engine.info.licence).toContain("commercial");
  expect(await engine.items(["6", "tt1109624", "999999", "tt9000001", "tt9000002", "tt9000005"])).toMatchObject([
    { language: "English", minutes: 170, cast: expect.arrayContaining(["Al Pacino"]) },
    { item: "paddington-2014", raters: USERS, minutes: 97, summary: expect.stringContaining("bear") },
    { title: "The Unknown", tags: ["dance"] },
    { title: 'A "New" Film, Perhaps', year: 2024, genres: ["Comedy", "Sci-Fi"], estimated: true },
    { cast: ["A Star, Jr."] },
    null,
  ]);
  expect((await engine.search("un film nouveau"))[0].item).toBe("tt9000001");
  expect(wikidata.requests[0].headers["user-agent"]).toMatch(/^RecTree\w+\/[\d.]+ \(me@example.org\)$/);
  expect(groupLens.requests).toHaveLength(1);
});

test("a film that gains ratings or an IMDb id stays one film, and a visitor's rating follows it", async () => {
  const [embedded, current] = [await load({ data: "data/default.rtree" }), await load({ data: FILE })];
  const ids = ["paddington-2014", "anora-2024"];
  const options = { storage: storage(), place: "/default.rtree" };
  const before = await openProfile(embedded, options);
  for (const item of await embedded.items(ids)) before.rate(item, 4);

  const after = await openProfile(current, options);
  expect((await after.history()).ratings).toEqual(ids.map((item) => ({ item, rating: 4 })));
  for (const item of await current.items(["tt1109624", "tt28607951"])) after.rate(item, 5);
  expect(after.entries.map(({ rating }) => rating.value)).toEqual([5, 5]);
  const found = await current.search("anora");
  expect(found.filter(({ title }) => title === "Anora")).toMatchObject([{ item: "anora-2024", imdb: "tt28607951" }]);
});

test("every embedded film is there, and one that MovieLens has renumbered is there once", async () => {
  const idsIn = (file) => rectree(["unpack", resolve(file), "--catalogue"], {}).match(/^[^,]+/gm);
  const current = new Set(idsIn(FILE));
  expect(idsIn("data/default.rtree").filter((id) => !current.has(id))).toEqual([]);
  const engine = await load({ data: FILE });
  expect(await engine.items(["tt0081846", "171495"])).toMatchObject([{ item: "77658", raters: USERS }, null]);
});

test("of too many ratings, only some users' are unpacked, each whole", async () => {
  // Enough that rows straddle the chunks in which the zip is read.
  const rows = Array.from({ length: 30_000 }, (_, n) => [
    1 + Math.floor(n / 5),
    n % 5 < 3 ? 10 + (n % 5) : 20 + n,
    4,
    15e8,
  ]);
  const table = (lines) => `userId,movieId,rating,timestamp\n${lines.join("\n")}`;
  const [path, into] = [join(folder, "large.zip"), join(folder, "large")];
  const links = "movieId,imdbId,tmdbId\n23,0000023,\n11,0000011,\n";
  writeFileSync(path, await movieLensZip({ "ratings.csv": table(rows), "movies.csv": "", "links.csv": links }));
  const { users, films } = await unpack(path, into, table(rows).length / 2.5);
  expect([users, ...films.values()]).toEqual([2000, "tt0000011", "tt0000023"]);
  expect(readFileSync(join(into, "ratings.csv"), "utf8")).toBe(`${table(rows.filter(([user]) => user % 3 === 0))}\n`);
});

test("a failure leaves the last good file", async () => {
  const good = sha256(readFileSync(FILE));
  expect(await data("0".repeat(64))).toEqual({
    isDone: false,
    said: expect.stringContaining("last good file is as it was"),
  });
  expect(sha256(readFileSync(FILE))).toBe(good);
});
