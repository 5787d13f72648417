/** The built npm package, under Node. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type * as Api from "../../www/engine/with-films.ts";
import { fileOf, type Plan } from "./plan.ts";
import { type Feature, type Figures, once, repeated } from "./table.ts";

export async function timeApi(plan: Plan): Promise<Figures> {
  // The type checker must not need the build.
  const { load, pack }: typeof Api = await import(new URL("../../dist/node.js", import.meta.url).href);
  const { source, short, friend, long, filters, items, search, request, party, maxSize } = plan;
  const data = fileOf(plan, "data.rtree");
  const files = readdirSync(source).map((name) => ({ name, bytes: readFileSync(join(source, name)) }));
  const firstList = async (algorithm?: "rectree-2000"): Promise<Api.Engine> => {
    const engine = await load({ data, algorithm });
    await engine.recommend(short);
    return engine;
  };
  const figures: Figures = { load: await repeated(async () => (await firstList()).close()) };

  let thesis: Api.Engine | undefined;
  figures.thesisLoad = await once(async () => {
    thesis = await firstList("rectree-2000");
  });
  figures.thesis = await repeated(() => thesis?.recommend(short));
  thesis?.close();

  const engine = await firstList();
  figures.searchFirst = await once(() => engine.search(search));
  figures.treeFirst = await once(() => engine.tree(short));
  const [few, many] = [fileOf(plan, "import.csv"), fileOf(plan, "importHuge.csv")];
  const { ratings: huge } = await engine.importRatings(many);
  const mentions = (await engine.items(long.map(({ item }) => item))).map((item) => ({
    title: item?.title,
    year: item?.year,
  }));
  const jobs: Partial<Record<Feature, () => unknown>> = {
    recommend: () => engine.recommend(short),
    long: () => engine.recommend(long),
    huge: () => engine.recommend(huge),
    ...Object.fromEntries(
      Object.entries(filters).map(([name, filter]) => [name, () => engine.recommend(short, filter)]),
    ),
    together: () => engine.recommendTogether([short, friend]),
    party: () => engine.recommendTogether(party),
    request: async () => engine.recommend(short, (await engine.understand(request)).options),
    understand: () => engine.understand(request),
    shelves: () => engine.shelves(short),
    basket: () => engine.similar(items.slice(0, 3), { mode: "together" }),
    trending: () => engine.trending(),
    chain: () => engine.chain(short, items[0]),
    taste: () => engine.taste(long),
    identify: () => engine.identify(mentions),
    predict: () => engine.predict(short, items),
    explain: () => engine.explain(short, items[0]),
    similar: () => engine.similar(items[0]),
    ask: () => engine.ask(short),
    search: () => engine.search(search),
    tree: () => engine.tree(short),
    accuracy: () => engine.accuracy(short),
    accuracyLong: () => engine.accuracy(long),
    import: () => engine.importRatings(few),
    importHuge: () => engine.importRatings(many),
    pack: () => pack(files, { permitted: true, exact: true }),
    mix: () => pack(files, { permitted: true }),
    cut: () => pack(files, { permitted: true, exact: true, maxSize }),
  };
  for (const [feature, job] of Object.entries(jobs)) figures[feature as Feature] = await repeated(job);
  engine.close();
  return figures;
}
