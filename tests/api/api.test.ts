import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Engine, load, pack, RecTreeError } from "rectree";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { answer } from "../../www/engine/answer.ts";
import { Channel } from "../../www/engine/channel.ts";
import { rectree } from "./command-line.ts";
import { FILMS_2016 } from "./films.ts";

const rated = (items, rating) => items.map((item) => ({ item: String(item), rating }));
const ACTION = [1036, 589, 2571, 1200, 3527];
const ROMANCE = [597, 539, 2671, 1721, 339];
const ratings = [...rated(ACTION, 5), ...rated(ROMANCE, 1)];
const ids = (list) => list.map(({ item }) => item);
const code = (promise) =>
  promise.then(
    () => "resolved",
    (error) => error instanceof RecTreeError && error.code,
  );
const bytes = readFileSync(FILMS_2016);

const node = (script, ...flags) =>
  execFileSync(process.execPath, [...flags, "--input-type=module", "-e", script], { timeout: 50_000 })
    .toString()
    .trim();

let engine: Engine;
beforeAll(async () => {
  engine = await load({ data: bytes });
});
afterAll(() => engine.close());

test("opposite tastes get different lists", async () => {
  const action = ids(await engine.recommend(ratings));
  const romance = ids(await engine.recommend([...rated(ACTION, 1), ...rated(ROMANCE, 5)]));
  expect([action.length, romance.length]).toEqual([10, 10]);
  expect(action.filter((item) => romance.includes(item)).length).toBeLessThanOrEqual(1);
});

test("every query answers", async () => {
  expect((await engine.recommend([]))[0].basis).toBe("favourite");
  expect((await engine.search("the matrix"))[0]).toMatchObject({ title: "The Matrix", imdb: "tt0133093" });
  expect(await engine.items(["tt0133093", "none"])).toMatchObject([{ item: "2571" }, null]);
  expect(await engine.ask(ratings, { count: 3 })).toHaveLength(3);
  expect(await engine.similar("2571", { count: 4 })).toHaveLength(4);
  expect((await engine.explain(ratings, "1196")).shares).toHaveLength(10);
  expect([await engine.taste([]), (await engine.taste(ratings)).count]).toEqual([null, 10]);
  expect([await engine.accuracy([]), (await engine.accuracy(ratings)).count]).toEqual([null, 10]);
  expect(await engine.favourites((await engine.tree(ratings)).path.at(-1), { count: 2 })).toHaveLength(2);
  expect((await engine.recommendTogether([ratings, rated([1], 5)]))[0].predictions).toHaveLength(2);
});

describe.each(["rectree", "rectree-2000"])("%s", (algorithm) => {
  test("gives the command line's list and predictions", async () => {
    const wasm = await load({ data: bytes, algorithm });
    const list = await wasm.recommend(ratings, { count: 20 });
    const items = ["1", "260", "1196", "356", "5618"];
    const predictions = await wasm.predict(ratings, items);
    wasm.close();

    const files = {
      "ratings.csv": `user,item,rating\n${ratings.map(({ item, rating }) => `me,${item},${rating}\n`).join("")}`,
      "pairs.csv": `user,item\n${items.map((item) => `me,${item}\n`).join("")}`,
    };
    const agrees = (answers, args) => {
      const csv = rectree(
        [...args, "--ratings", "ratings.csv", "--data", resolve(FILMS_2016), "--algorithm", algorithm],
        files,
      );
      const [header, ...rows] = csv
        .trim()
        .split(/\r?\n/)
        .map((line) => line.split(","));
      const column = (name) => rows.map((row) => row[header.indexOf(name)]);
      expect(ids(answers)).toEqual(column("item"));
      expect(answers.map(({ prediction }) => prediction)).toEqual(
        column("prediction").map((text) => (text ? expect.closeTo(Number(text), 2) : null)),
      );
    };
    expect(list).toHaveLength(20);
    agrees(list, ["recommend", "-n", "20", "--format", "csv"]);
    agrees(predictions, ["predict", "--pairs", "pairs.csv"]);
  });
});

test("data may be a path or bytes, which are left intact", async () => {
  for (const data of [FILMS_2016, bytes, new Uint8Array(bytes).buffer]) {
    const stages = [];
    const other = await load({ data, onProgress: ({ stage }) => stages.push(stage) });
    other.close();
    expect([other.info, stages.at(-1)]).toEqual([engine.info, "build"]);
    expect(data.byteLength).not.toBe(0);
  }
});

test.each([false, true])("errors have stable codes, and leave the engine working (worker: %s)", async (worker) => {
  const engine = await load({ data: bytes, worker });
  expect(await code(load({ data: "no-such.rtree" }))).toBe("download-failed");
  expect(await code(load({ data: Buffer.from("<!doctype html>") }))).toBe("bad-data");
  expect(await code(load({ data: bytes.subarray(0, 9999) }))).toBe("bad-data");
  expect(await code(load({ data: 7 }))).toBe("bad-option");
  expect(await code(load({ algorithm: "other" }))).toBe("bad-option");
  for (const rating of [6, Number.NaN, "5"]) {
    await expect(engine.recommend([{ item: "2571", rating }])).rejects.toMatchObject({
      code: "bad-rating",
      message: expect.stringContaining("2571"),
    });
  }
  expect(await code(engine.recommend([], { count: () => 1 }))).toBe("bad-option");
  expect(await engine.recommend(new Proxy(ratings, {}))).toEqual(await engine.recommend(ratings));
  engine.close();
});

test("a wrong option is refused by its name", async () => {
  const file = { name: "ratings.csv", bytes: Buffer.from("user,item,rating\nann,a,4\n") };
  for (const [call, words] of [
    [() => load("books.rtree"), '{ data: "books.rtree" }'],
    [() => load(bytes), "must be an object"],
    [() => load({ dat: "books.rtree" }), '"dat"'],
    [() => load({ timeout: "long" }), '"timeout"'],
    [() => engine.recommend([], { genre: "Western" }), /no option "genre".* genres/],
    [() => engine.recommend([], { count: "5" }), '"count"'],
    [() => engine.recommend([], { genres: "Western" }), '"genres"'],
    [() => engine.recommend([], { unseen: [] }), '"unseen"'],
    [() => engine.recommend([], 5), "must be an object"],
    [() => engine.recommendTogether([[]], { year: 1999 }), '"year"'],
    [() => engine.ask([], { unsen: [] }), '"unsen"'],
    [() => engine.similar("2571", { limit: 3 }), '"limit"'],
    [() => engine.search("heat", { count: -1 }), '"count"'],
    [() => engine.favourites(0, ["1"]), "must be an object"],
    [() => engine.importRatings(file.bytes, { outof: 10 }), '"outof"'],
    [() => pack([file], { exakt: true }), '"exakt"'],
    [() => pack([file], { columns: { customer: "user" } }), /"columns".*"customer"/],
    [() => pack({ ratings: file, item: file }), '"item"'],
  ]) {
    const message = words instanceof RegExp ? expect.stringMatching(words) : expect.stringContaining(words);
    await expect(call(), String(call)).rejects.toMatchObject({ code: "bad-option", message });
  }
});

test("an option that is undefined or null is left out", async () => {
  const other = await load({ data: bytes, timeout: undefined, algorithm: null });
  const options = { count: undefined, genres: undefined, discovery: null, other: undefined };
  expect(await other.recommend(ratings, options)).toEqual(await engine.recommend(ratings));
  expect(await other.ask([], { unseen: undefined, count: 2 })).toHaveLength(2);
  other.close();
});

test("a worker gives the same answers", async () => {
  const other = await load({ data: bytes, worker: true });
  expect(await other.recommend(ratings)).toEqual(await engine.recommend(ratings));
  other.close();
});

test("engines on one thread keep apart, and a loop of calls lets timers run", async () => {
  const other = await load({ data: "tests/fixtures/version-1.rtree" });
  expect(await other.recommend([])).not.toEqual(await engine.recommend([]));
  other.close();
  let hasRung = false;
  setTimeout(() => {
    hasRung = true;
  });
  for (let calls = 0; calls < 1000 && !hasRung; calls++) await engine.recommend(ratings);
  expect(hasRung).toBe(true);
});

test("a closed engine gives its wasm memory back, though the program keeps the engine", () => {
  const script = `import { load } from "rectree";
    const memories = [], { Instance } = WebAssembly;
    WebAssembly.Instance = function (...args) {
      const instance = new Instance(...args);
      memories.push(new WeakRef(instance.exports.memory));
      return instance;
    };
    globalThis.engines = [await load(), await load()];
    engines[0].close();
    for (let turn = 0; turn < 3; turn++) await new Promise((done) => setTimeout(() => done(gc())));
    console.log(memories.map((memory) => Boolean(memory.deref())).join());`;
  expect(node(script, "--expose-gc")).toBe("false,true");
});

test.each([false, true])("closing rejects pending and later calls (worker: %s)", async (worker) => {
  const other = await load({ data: bytes, worker });
  const pending = code(other.recommend(ratings));
  other.close();
  expect([await pending, await code(other.search("a"))]).toEqual(["closed", "closed"]);
});

test("a trap stops the worker and rejects everything pending", async () => {
  const target = {
    trap() {
      throw new WebAssembly.RuntimeError("unreachable");
    },
  };
  let stopped = false;
  const channel = new Channel((onReply) => ({
    post: (call) => call.method === "trap" && setTimeout(() => onReply(answer(target, call))),
    stop: () => {
      stopped = true;
    },
  }));
  const outcomes = await Promise.allSettled([channel.call("slow", []), channel.call("trap", [])]);
  expect([outcomes.map(({ reason }) => reason.code), stopped]).toEqual([["crashed", "crashed"], true]);
});

test.each([false, true])("Node waits for an answer, and then exits without close() (worker: %s)", (worker) => {
  const list = `await (await load({ worker: ${worker} })).recommend([])`;
  expect(node(`import { load } from "rectree"; console.log(String((${list}).length))`)).toBe("10");
});
