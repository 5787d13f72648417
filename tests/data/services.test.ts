/** The download and the questions, against servers that misbehave. */
import { appendFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { download } from "../../scripts/data/download.ts";
import { askWikidata } from "../../scripts/data/wikidata.ts";
import { wikidataTables } from "../../scripts/data/wikidata-tables.ts";
import { body, sha256, silence, sound, startFileServer, startSparqlServer, status } from "./servers.ts";

let folder: string;
let server: Awaited<ReturnType<typeof startFileServer>>;
const said: string[] = [];
const say = (text) => void said.push(text);
const client = { userAgent: "Test", say, stallMs: 20_000, tries: 3, pauseMs: 1, longestWaitMs: 5000 };
const impatient = { ...client, stallMs: 1000 };

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "rectree-"));
  said.length = 0;
});
afterEach(() => {
  vi.useRealTimers();
  server.close();
  rmSync(folder, { recursive: true });
});

describe("a download", () => {
  const BYTES = Buffer.from(Array.from({ length: 50_000 }, (_, at) => (at * at) % 251));
  const get = (by = client) => download(by, server.url, sha256(BYTES), join(folder, "file"));
  const ranges = () => server.requests.map(({ headers }) => headers.range);
  const expectWhole = () =>
    expect([readdirSync(folder), sha256(readFileSync(join(folder, "file")))]).toEqual([["file"], sha256(BYTES)]);
  const stallingAt = (start, end) => (response) =>
    response
      .writeHead(start > 0 ? 206 : 200, { "content-length": BYTES.length - start })
      .write(BYTES.subarray(start, end));

  beforeEach(async () => {
    server = await startFileServer(BYTES);
  });

  test("resumes after each stall for as long as it gains, shows progress, and is not repeated", async () => {
    server.faults = [stallingAt(0, 10_000), stallingAt(10_000, 25_000)];
    await get({ ...impatient, tries: 2 });
    await get();
    expectWhole();
    expect(ranges()).toEqual([undefined, "bytes=10000-", "bytes=25000-"]);
    expect(said.join("\n")).toMatch(/20%.*nothing came for 1 s.*50%.*100%.*downloaded already/s);
  });

  test.each([
    ["a part", BYTES.subarray(0, 99), [], ["bytes=99-"]],
    ["a part, from a server without ranges", BYTES.subarray(0, 99), [body(BYTES)], ["bytes=99-"]],
    ["everything", BYTES, [], ["bytes=50000-"]],
    ["a damaged part", Buffer.from("wrong"), [], ["bytes=5-", undefined]],
  ])("goes on from an earlier run that left %s", async (_, left, faults, asked) => {
    writeFileSync(join(folder, "file.part"), left);
    server.faults = faults;
    await get();
    expectWhole();
    expect(ranges()).toEqual(asked);
  });

  test("waits as long as it is told to, in seconds or until a date", async () => {
    const until = new Date(Date.now() + 2500).toUTCString();
    server.faults = [status(429, { "retry-after": "1" }), status(503, { "retry-after": until })];
    await get();
    const [first, second, third] = server.requests.map(({ at }) => at);
    // A timer may ring a little before the clock shows its time.
    expect(Math.min(second - first - 1000, third - Date.parse(until))).toBeGreaterThan(-20);
  });

  test.each([
    ["another file", body("<html>"), 1, "should be"],
    ["nothing", body(""), 1, "should be"],
    ["a refusal", status(403), 1, "403"],
    ["errors", status(500), 3, "500"],
    ["a wait of a day", status(429, { "retry-after": "86400" }), 1, "wait of"],
  ])("fails on %s, and keeps no file", async (_, fault, requests, words) => {
    server.always = fault;
    await expect(get()).rejects.toThrow(words);
    expect([server.requests.length, existsSync(join(folder, "file"))]).toEqual([requests, false]);
  });
});

describe("Wikidata", () => {
  const [HEAT, PADDINGTON, UNKNOWN] = ["tt0113277", "tt1109624", "tt0000001"];
  const EMPTY = body('{"head":{"vars":[]},"results":{"bindings":[]}}');
  const ask = (sizes?, by = client) =>
    askWikidata(by, { url: server.url, path: join(folder, "answers"), sizes }, [HEAT, PADDINGTON, UNKNOWN]);
  const asked = (words) => server.requests.filter(({ sent }) => new URLSearchParams(sent).get("query").includes(words));

  beforeEach(async () => {
    server = await startSparqlServer(readFileSync(new URL("wikidata.ttl", import.meta.url), "utf8"));
  });

  test("gives each film's facts, in batches and pages of any size", async () => {
    const { facts, recent, failure } = await ask({ batch: 2, page: 2 });
    expect([recent, failure]).toEqual([["tt28607951", "tt9000001", "tt9000002", "tt9000005"], undefined]);
    expect(asked("LIMIT 2")).toHaveLength(3);
    expect(facts.get(HEAT)).toMatchObject({ titles: ["Heat"], directors: ["Michael Mann"], minutes: [164, 188] });
    expect(facts.get(PADDINGTON)).toMatchObject({
      titles: ["Paddington"],
      directors: ["Paul King"],
      minutes: [97],
      languages: ["English"],
    });
    expect(facts.get("tt9000001")).toEqual({
      titles: ['A "New" Film, Perhaps', "Un film nouveau"],
      released: ["2024-09-01", "2025-03-01"],
      directors: [],
      cast: ["A Star, Jr.", "Second", "Third", "Fourth"],
      minutes: [],
      languages: [],
      genres: ["Comedy", "Sci-Fi"],
      tmdb: "777",
      sitelinks: 48,
    });
    expect(facts.get("tt9000002")).toMatchObject({ cast: ["A Star, Jr."], genres: ["Animation"] });
  });

  test("a film of which only this year is known is not yet added", async () => {
    const knowledge = await ask();
    knowledge.facts.get("tt9000002").released = [`${new Date().getUTCFullYear()}-01-01`];
    const { under } = wikidataTables(knowledge, new Set([HEAT]), Math.ceil);
    expect(under.match(/tt\d+/g)).toEqual([HEAT, "tt28607951", "tt9000001"]);
  });

  test("a query that stalls or is cut short is asked again about fewer films", async () => {
    server.faults = [silence, body('{"results":{"bindings":[ java.util.concurrent.TimeoutException')];
    const { facts, failure } = await ask({ batch: 4, page: 9 }, impatient);
    const sizes = server.requests.slice(0, 3).map(({ sent }) => sent.match(/tt\d+/g).length);
    expect([sizes, failure, facts.has(PADDINGTON)]).toEqual([[3, 2, 1], undefined, true]);
  });

  test("a run goes on where the last was stopped, and later renews only what is stale", async () => {
    [server.faults, server.always] = [[sound, sound], status(403)];
    const first = await ask({ batch: 1, page: 9 });
    expect([[...first.facts.keys()], first.failure, server.requests.length]).toEqual([
      [HEAT],
      "the server answered 403",
      3,
    ]);

    appendFileSync(join(folder, "answers"), '{"about":"tt11');
    server.always = sound;
    const second = await ask();
    server.requests.length = 0;
    expect([await ask(), server.requests]).toEqual([second, []]);

    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 30 * 86_400_000 });
    await ask();
    expect([asked(PADDINGTON).length, asked("LIMIT").length, asked("tt9000001").length]).toEqual([0, 1, 2]);
  });

  test("an empty answer is a failure, and is not kept", async () => {
    server.always = EMPTY;
    expect(await ask()).toEqual({ facts: new Map(), recent: [], failure: "the answer was empty" });
    server.faults = [sound, sound];
    const { facts, failure } = await ask();
    expect([facts.size, failure]).toEqual([2, "the answer was empty"]);
  });

  test("a long pause is kept to by the next run too", async () => {
    server.faults = [status(429, { "retry-after": "3600" })];
    await ask();
    expect([(await ask()).failure, server.requests.length]).toEqual([expect.stringContaining("no requests until"), 1]);
  });
});
