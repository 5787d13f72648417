/**
 * The wasm side of `benches/peers.py`: times the public JavaScript API, in milliseconds, and prints JSON.
 * Usage: tsx benches/engine.ts FILE.rtree HISTORIES.json [first | "first in a worker" | worker | all]
 */
import { readFileSync } from "node:fs";
import type { Engine, LoadOptions, Rating } from "../www/engine/types.ts";

const [file = "", historiesFile = "", part = "all"] = process.argv.slice(2);
const data = readFileSync(file);
const { short, long }: Record<"short" | "long", Rating[][]> = JSON.parse(readFileSync(historiesFile, "utf8"));
// The built package, which the type checker must not need.
const built = new URL("../dist/node.js", import.meta.url).href;
const { load }: { load(options: LoadOptions): Promise<Engine> } = await import(built);

// The API keeps its wasm to itself, so the memory is noted as the instance is made.
let memory: WebAssembly.Memory | undefined;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
    super(module, imports);
    memory ??= this.exports.memory as WebAssembly.Memory;
  }
};

async function time(job: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

function quantile(times: number[], share: number): number {
  return times.sort((a, b) => a - b)[Math.floor(times.length * share)] ?? Number.NaN;
}

async function firstList(): Promise<[Engine, number]> {
  const start = performance.now();
  const engine = await load({ data, worker: part.endsWith("worker") });
  await engine.recommend(short[0] ?? []);
  return [engine, performance.now() - start];
}

/** Each history's time at first, when it may need another panel than the one before, and when it is asked again. */
async function lists(engine: Engine, histories: Rating[][]): Promise<Record<"fresh" | "again", number[]>> {
  const taken = { fresh: [] as number[], again: [] as number[] };
  for (const ratings of histories) {
    for (const times of Object.values(taken)) times.push(await time(() => engine.recommend(ratings)));
  }
  return taken;
}

const [engine, first] = await firstList();
const figures: Record<string, number> = { first };
if (!part.startsWith("first")) {
  const { fresh, again } = await lists(engine, short);
  figures.later = quantile(again, 0.5);
  const changed: number[] = [];
  for (const [at, ratings] of short.entries()) {
    await engine.recommend(ratings);
    // The last rating gives way to one of somebody else's.
    const next = [...ratings.slice(0, -1), ...(short[at + 1] ?? []).slice(-1)];
    changed.push(await time(() => engine.recommend(next)));
  }
  figures.changed = quantile(changed, 0.5);
  // Most visitors of large data need another panel than the one before, so the slow end shows what a move costs.
  figures.move = quantile(fresh, 0.9);
  figures.long = quantile((await lists(engine, long)).again, 0.5);
}
if (part === "all") {
  figures.bytes = (memory?.buffer.byteLength ?? Number.NaN) / engine.info.ratings;
  // Engines in one process share compiled code, so these start with the wasm optimised.
  const others = [await firstList(), await firstList(), await firstList()];
  figures.compiled = quantile(
    others.map(([, taken]) => taken),
    0.5,
  );
}
console.log(JSON.stringify(figures));
