/** Times each tested request, from its text to its list, and the shelves, for 2,000 ratings: `npm run build`, then `npx tsx benches/asking.ts`. */
import { readFileSync } from "node:fs";
import type * as RecTree from "../www/engine/with-films.ts";

const { load }: typeof RecTree = await import(new URL("../dist/node.js", import.meta.url).href);
const RUNS = 5;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

const engine = await load();
const known = await engine.recommend([], { count: 4000 });
const ratings = known.filter((_, at) => at % 2 === 0).map(({ item }, at) => ({ item, rating: 1 + ((at * 7) % 9) / 2 }));
await engine.recommend(ratings);
console.log(`Making the indexes: ${(await timed(() => engine.understand("like qqq, about qqq"))).toFixed(0)} ms`);

const rows = ["before", "after"].flatMap((name) =>
  readFileSync(`tests/asking/${name}.tsv`, "utf8").trim().split("\n").slice(1),
);
const times: number[] = [];
for (const [request = ""] of rows.map((row) => row.split("\t"))) {
  const runs: number[] = [];
  const answer = async () => engine.recommend(ratings, (await engine.understand(request)).options);
  while (runs.length < RUNS) runs.push(await timed(answer));
  times.push(median(runs));
}
console.log(
  `${times.length} requests: median ${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`,
);

const shelvings: number[] = [];
while (shelvings.length < 3 * RUNS) shelvings.push(await timed(() => engine.shelves(ratings, { count: 6 })));
console.log(`Shelves: ${median(shelvings).toFixed(0)} ms`);
