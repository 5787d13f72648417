/** What every interface is asked about one input, so that their times can be compared. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Item, Rating, RecommendOptions } from "../../www/engine/types.ts";
import { REPEATS } from "./table.ts";

const BATCH_USERS = 600;

export interface Plan {
  /** The folder of tables. */
  source: string;
  /** Has `data.rtree`, this plan as `plan.json`, and the tables that `makePlan` names. */
  folder: string;
  short: Rating[];
  friend: Rating[];
  long: Rating[];
  filters: Record<"genre" | "years" | "gems" | "only" | "like" | "sorted", RecommendOptions>;
  /** The items to predict. The first is explained. */
  items: [string, ...string[]];
  search: string;
  request: string;
  /** Eight people, for a shared list. */
  party: Rating[][];
  maxSize: number;
  repeats: typeof REPEATS;
}

/** Runs the command line in `folder`, and gives what it prints unless told to drop that. */
export function rectree(folder: string, args: string[], out: "pipe" | "ignore" = "pipe"): Buffer {
  const program = resolve(process.env.CARGO_TARGET_DIR ?? "target", "release/rectree");
  return execFileSync(program, args, { cwd: folder, maxBuffer: 2 ** 32, stdio: ["ignore", out, "pipe"] });
}

/** The best known items, as far as there are any. */
export function favourites(folder: string, source: string, count: number): Item[] {
  return JSON.parse(rectree(folder, ["recommend", "--data", source, "-n", `${count}`, "--format", "json"]).toString());
}

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const stars = (at: number): number => 1 + ((at * 7) % 5);

/** A Letterboxd file of `count` rows. Past the end of `films`, they come again a century later. */
function letterboxd(films: Item[], count: number): string {
  const rows = Array.from({ length: count }, (_, at) => {
    const { title = "", year } = films[at % films.length] ?? {};
    return `2024-01-31,${quoted(title)},${(year ?? 2000) + 100 * Math.floor(at / films.length)},,${stars(at)}`;
  });
  return ["Date,Name,Year,Letterboxd URI,Rating", ...rows].join("\n");
}

/** The data as one table, and the rows of evenly spread users as another. */
function writeTables(folder: string): void {
  const table = rectree(folder, ["unpack", "data.rtree"]);
  writeFileSync(join(folder, "train.csv"), table);
  const users = Number.parseInt(table.subarray(table.lastIndexOf("\n", -2)).toString(), 10);
  const count = Math.min(users, BATCH_USERS);
  let end = 0;
  const rows = Array.from({ length: count }, (_, at) => {
    const user = 1 + Math.floor(((at + 0.5) * users) / count);
    const start = table.indexOf(`\n${user},`, end);
    end = table.indexOf(`\n${user + 1},`, start);
    return table.subarray(start, end);
  });
  writeFileSync(join(folder, "batch.csv"), Buffer.concat([Buffer.from("user,item,rating"), ...rows]));
}

/** `source` has film ratings of 1 to 5 stars, with a catalogue. The histories to import are of `films`. */
export function makePlan(scratch: string, source: string, films: Item[]): Plan {
  const folder = mkdtempSync(join(scratch, "input-"));
  const write = (name: string, text: string): void => writeFileSync(join(folder, name), text);
  rectree(folder, ["pack", source, "--permitted", "--exact", "-o", "data.rtree"]);
  writeTables(folder);

  const known = favourites(folder, "data.rtree", 2000);
  const long = known.map(({ item }, at) => ({ item, rating: stars(at) }));
  const spread = (from: number): Rating[] => long.filter((_, at) => at % 11 === from).slice(0, 20);
  const only = known.slice(300, 500).map(({ item }) => item);
  const [first = "", ...rest] = spread(2).map(({ item }) => item);
  const plan: Plan = {
    source,
    folder,
    short: spread(0),
    friend: spread(1),
    long,
    filters: {
      genre: { genres: ["Western"] },
      years: { toYear: 1960 },
      gems: { discovery: 1 },
      only: { only },
      like: { like: [first] },
      sorted: { sort: "predicted" },
    },
    items: [first, ...rest],
    search: "godfater",
    request: "a comedy from the 90s, no horror",
    party: Array.from({ length: 8 }, (_, at) => spread(at)),
    maxSize: statSync(join(folder, "data.rtree")).size > 2e6 ? 2e6 : 2e5,
    repeats: REPEATS,
  };
  write("plan.json", JSON.stringify(plan));
  for (const name of ["short", "friend", "long"] as const) {
    write(`${name}.csv`, ["item,rating", ...plan[name].map(({ item, rating }) => `${item},${rating}`)].join("\n"));
  }
  write("only.csv", ["item,rating", ...only.map((item) => `${item},3`)].join("\n"));
  write("items.csv", ["item", ...plan.items].join("\n"));
  write("watchlist.csv", ["item", ...only].join("\n"));
  write("import.csv", letterboxd(films, 300));
  write("importHuge.csv", letterboxd(films, 50_000));
  return plan;
}

export const fileOf = ({ folder }: Plan, name: string): Buffer => readFileSync(join(folder, name));
