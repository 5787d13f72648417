/**
 * The wasm side of `benches/peers.py`: times the public JavaScript API, in milliseconds, and prints JSON.
 * Usage: tsx benches/engine.ts FILE.rtree HISTORIES.json [first | features]
 */
import { readFileSync } from "node:fs";
import type { Engine, LoadOptions, Rating } from "../www/engine/types.ts";

const [file = "", historiesFile = "", part = "features"] = process.argv.slice(2);
const data = readFileSync(file);
const { short, long }: Record<"short" | "long", Rating[][]> = JSON.parse(readFileSync(historiesFile, "utf8"));
// The built package, which the type checker must not need.
const built = new URL("../dist/node.js", import.meta.url).href;
const { load }: { load(options: LoadOptions): Promise<Engine> } = await import(built);

async function times<Input>(inputs: readonly Input[], job: (input: Input) => Promise<unknown>): Promise<number[]> {
  const taken: number[] = [];
  for (const input of inputs) {
    const start = performance.now();
    await job(input);
    taken.push(performance.now() - start);
  }
  return taken;
}

async function median<Input>(inputs: readonly Input[], job: (input: Input) => Promise<unknown>): Promise<number> {
  return (await times(inputs, job)).sort((a, b) => a - b)[inputs.length >> 1] ?? Number.NaN;
}

const idle = process.memoryUsage.rss();
const start = performance.now();
const engine = await load({ data });
await engine.recommend(short[0] ?? []);
const first = performance.now() - start;
const figures: Record<string, number> = { first, megabytes: (process.memoryUsage.rss() - idle) / 1e6 };

if (part === "features") {
  // Engines in one process share compiled code, so this one starts with the wasm optimised.
  const others: Engine[] = [];
  figures.second = await median([0, 1, 2], async () => {
    others.push(await load({ data }));
    return others.at(-1)?.recommend(short[0] ?? []);
  });
  for (const other of others) other.close();

  // The same history again never moves to another branch.
  const again = async (ratings: Rating[]): Promise<number[]> => times([ratings, ratings], engine.recommend);
  const pairs: number[][] = [];
  for (const ratings of short) pairs.push(await again(ratings));
  const ranked = (at: number): number[] => pairs.map((pair) => pair[at] ?? 0).sort((a, b) => a - b);
  figures.later = ranked(1)[pairs.length >> 1] ?? 0;
  // Most visitors of large data need another panel than the one before, so the slow end shows what a move costs.
  figures.move = ranked(0)[Math.floor(pairs.length * 0.9)] ?? 0;

  const [one = [], other = []] = short;
  const [many = []] = long;
  const ids = one.map((rating) => rating.item);
  const genres = engine.info.genres.slice(0, 1);
  const jobs: Record<string, (id: string) => Promise<unknown>> = {
    long: () => engine.recommend(many),
    filtered: () => engine.recommend(one, { genres, fromYear: 1980, toYear: 1999 }),
    gems: () => engine.recommend(one, { discovery: 1 }),
    together: () => engine.recommendTogether([one, other]),
    predict: () => engine.predict(one, ids),
    explain: (id) => engine.explain(one, id),
    ask: () => engine.ask(one, { count: 12 }),
    similar: (id) => engine.similar(id),
    search: () => engine.search("godfater"),
    accuracy: () => engine.accuracy(one),
    accuracyLong: () => engine.accuracy(many),
    tree: () => engine.tree(one),
  };
  for (const [name, job] of Object.entries(jobs)) figures[name] = await median(ids.slice(0, 9), job);
}
engine.close();
console.log(JSON.stringify(figures));
