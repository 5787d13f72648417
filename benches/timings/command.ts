/** The command line. Each time is a whole process, so it includes loading. */
import { type Plan, rectree } from "./plan.ts";
import { type Feature, type Figures, median, once } from "./table.ts";

function timeOf({ folder }: Plan, args: string[]): Promise<number> {
  return median(() => once(() => rectree(folder, args, "ignore")), 3);
}

export async function timeCommands(plan: Plan): Promise<Figures> {
  const { source, filters, items, search, request, maxSize } = plan;
  const data = ["--data", "data.rtree"];
  const list = ["recommend", ...data, "--ratings", "short.csv"];
  const pack = ["pack", source, "--permitted", "-o", "out.rtree"];
  const commands: Partial<Record<Feature, string[]>> = {
    load: list,
    long: ["recommend", ...data, "--ratings", "long.csv"],
    huge: ["recommend", ...data, "--ratings", "importHuge.csv"],
    genre: [...list, "--genre", `${filters.genre.genres}`],
    years: [...list, "--to-year", `${filters.years.toYear}`],
    gems: [...list, "--discovery", `${filters.gems.discovery}`],
    only: [...list, "--only", "only.csv"],
    together: [...list, "--with", "friend.csv"],
    request: [...list, "--query", request],
    like: [...list, "--like", items[0]],
    sorted: [...list, "--sort", "predicted"],
    shelves: [...list, "--shelves"],
    basket: ["similar", items[0], ...data, "--mode", "together"],
    predict: ["predict", ...data, "--ratings", "short.csv", "--pairs", "items.csv"],
    explain: ["explain", items[0], ...data, "--ratings", "short.csv"],
    similar: ["similar", items[0], ...data],
    searchFirst: ["search", search, ...data],
    treeFirst: ["inspect", "data.rtree"],
    import: ["import", "import.csv", ...data],
    importHuge: ["import", "importHuge.csv", ...data],
    lists: ["recommend", "--data", "train.csv", "--ratings", "batch.csv", "--format", "csv"],
    pairs: ["predict", "--data", "train.csv", "--pairs", "batch.csv"],
    pack: [...pack, "--exact"],
    mix: pack,
    cut: [...pack, "--exact", "--max-size", `${maxSize}`],
    unpack: ["unpack", "data.rtree"],
    evaluate: ["evaluate", "visitors", ...data, "--algorithm", "rectree"],
    thesisLoad: [...list, "--algorithm", "rectree-2000"],
  };
  const figures: Figures = {};
  for (const [feature, args] of Object.entries(commands)) figures[feature as Feature] = await timeOf(plan, args);
  return figures;
}

/** By algorithm: lists for the batch of users. */
export async function timeBatches(plan: Plan, algorithms: string[]): Promise<Record<string, number>> {
  const args = ["recommend", "--data", "data.rtree", "--ratings", "batch.csv", "--format", "csv", "--algorithm"];
  const figures: Record<string, number> = {};
  for (const name of algorithms) figures[name] = await timeOf(plan, [...args, name]);
  return figures;
}
