/** The rows of the report, the way that each is timed, and the Markdown that it ends as. */

export const FEATURES = {
  load: "Load, to the first list",
  start: "from the start of the file alone",
  recommend: "Recommend, 20 ratings",
  long: "with 2,000 ratings",
  huge: "with the 50,000 rows imported",
  genre: "with a genre",
  years: "with years",
  gems: "for hidden gems",
  only: "from a watchlist of 200",
  together: "for two people",
  party: "for eight people",
  request: "for a request in words",
  like: "like one item",
  sorted: "by predicted rating",
  shelves: "Shelves",
  predict: "Predict 20 items",
  explain: "Explain",
  similar: "Similar",
  basket: "Together with three items",
  trending: "Trending",
  chain: "Chain of people",
  taste: "Taste, 2,000 ratings",
  identify: "Identify 2,000 entries",
  understand: "Understand a request",
  ask: "Ask",
  searchFirst: "Search, the first time",
  search: "later",
  treeFirst: "Tree view, the first time",
  tree: "later",
  accuracy: "Own error, 20 ratings",
  accuracyLong: "with 2,000 ratings",
  import: "Import 300 rows",
  importHuge: "50,000 rows",
  apply: "store them, to the new list",
  task: "longest task at a later click",
  read: "Read the table",
  lists: "Read it, and list for 600 users",
  pairs: "Read it, and predict their ratings",
  pack: "Pack, exact",
  mix: "mixed",
  cut: "exact, cut to 200 kB or 2 MB",
  unpack: "Unpack",
  evaluate: "Evaluate on unseen visitors",
  thesisLoad: "`rectree-2000`: load, to the first list",
  thesis: "a later list",
};
export type Feature = keyof typeof FEATURES;

/** Milliseconds. */
export type Figures = Partial<Record<Feature, number>>;

/** A job is repeated this often, or until it has taken this long. */
export const REPEATS = { most: 9, ms: 600 };

/** The median of what `timed` says that it took. */
export async function median(timed: (turn: number) => Promise<number>, most = REPEATS.most): Promise<number> {
  const times: number[] = [];
  while (times.length < most && times.reduce((sum, time) => sum + time, 0) < REPEATS.ms) {
    times.push(await timed(times.length));
  }
  return times.sort((a, b) => a - b)[(times.length - 1) >> 1] ?? Number.NaN;
}

export async function once(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

export const repeated = (job: () => unknown): Promise<number> => median(() => once(job));

const DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

/** A table whose cells hold one figure for each input. `columns` has, by heading, each input's figures by row. */
export function markdown(rows: Record<string, string>, columns: Record<string, Record<string, number>[]>): string {
  const cell = (row: string, inputs: Record<string, number>[]): string => {
    const times = inputs.map((figures) => figures[row]);
    if (times.every((time) => time === undefined)) return "";
    return times.map((time) => (time === undefined ? "-" : DIGITS.format(time))).join(" / ");
  };
  const lines = [
    ["", ...Object.keys(columns)],
    Array<string>(Object.keys(columns).length + 1).fill("---"),
    ...Object.entries(rows).map(([row, name]) => [name, ...Object.values(columns).map((inputs) => cell(row, inputs))]),
  ];
  return lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
