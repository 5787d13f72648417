/** Asking Wikidata by its rules: one small query at a time, and none while it has asked for a pause. */
import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { messageOf } from "../../www/engine/error.ts";
import { type Facts, factsIn, groupedBy, type Row } from "./facts.ts";
import { Busy, type Client, progress, request, retrying } from "./http.ts";
import { lengthsOf, recentFilms, statementsOf } from "./queries.ts";

/** MovieLens 32M ends in October 2023, and has had no time to show which films of its last years are well known. */
export const RECENT_SINCE = 2022;
const SIZES = { batch: 200, page: 1000 };
const DAY_MS = 86_400_000;
/** How many days an answer stays good. A new film's entry is still being written. */
const FRESH_DAYS = { recent: 7, old: 180 };

/** One line of the file of answers. A later line replaces an earlier one about the same thing. */
type Line =
  | { about: string; at: number; facts: Facts | null }
  | { about: "recent"; at: number; films: string[] }
  | { about: "pause"; at: number };

export interface Knowledge {
  /** By IMDb id. */
  facts: Map<string, Facts>;
  /** The IMDb ids of the well-known films since `RECENT_SINCE`. */
  recent: string[];
  /** Why not all of it could be renewed, if so. */
  failure?: string;
}

/** The answers so far. Each is written down as it comes, so that an interrupted run loses none. */
class Answers {
  readonly #path: string;
  readonly #lines = new Map<string, Line>();

  constructor(path: string) {
    this.#path = path;
    for (const written of existsSync(path) ? readFileSync(path, "utf8").split("\n") : []) {
      try {
        const line: Line = JSON.parse(written);
        this.#lines.set(line.about, line);
      } catch {
        // A line that an interruption cut short is asked for again.
      }
    }
    writeFileSync(`${path}.part`, Answers.#text([...this.#lines.values()]));
    renameSync(`${path}.part`, path);
  }

  static #text(lines: Line[]): string {
    return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  }

  get(about: string): { at: number; facts?: Facts | null; films?: string[] } {
    return this.#lines.get(about) ?? { at: 0 };
  }

  isStale(about: string, days: number): boolean {
    return Date.now() - this.get(about).at > days * DAY_MS;
  }

  add(lines: Line[]): void {
    appendFileSync(this.#path, Answers.#text(lines));
    for (const line of lines) this.#lines.set(line.about, line);
  }
}

/** What Wikidata knows of `rated`, the IMDb ids of films from the best known, and of recent films. `path` keeps it. */
export async function askWikidata(
  client: Client,
  { url, path, sizes = SIZES }: { url: string; path: string; sizes?: typeof SIZES },
  rated: string[],
): Promise<Knowledge> {
  const answers = new Answers(path);

  async function select(query: string): Promise<Row[]> {
    const init = { method: "POST", headers: { accept: "application/sparql-results+json" } };
    const body = new URLSearchParams({ query });
    const answer = await request(client, url, { ...init, body }, (_, chunks) => text(chunks)).catch((error) => {
      if (error instanceof Busy) answers.add([{ about: "pause", at: error.until }]);
      throw error;
    });
    try {
      return [...JSON.parse(answer).results.bindings];
    } catch {
      // A query that runs out of time part way has had its status 200 already.
      throw new Error("the answer was cut short");
    }
  }

  async function renewFacts(ids: string[], label: string): Promise<void> {
    const report = progress(client, label);
    // Each batch also asks about the best-known film, which tells a service that has lost its data from obscure films.
    const [witness = ""] = rated;
    for (let [done, size] = [0, sizes.batch]; done < ids.length; report(done / ids.length)) {
      await retrying(client, async () => {
        const batch = ids.slice(done, done + size);
        const asked = [...new Set([witness, ...batch])];
        // Unless this succeeds, the next is half as large, since most failures are queries that ran out of time.
        const next = Math.min(sizes.batch, Math.ceil(1.25 * size));
        size = Math.ceil(size / 2);
        const facts = factsIn(await select(statementsOf(asked)), await select(lengthsOf(asked)));
        if (!facts.has(witness)) throw new Error("the answer was empty");
        answers.add(batch.map((about) => ({ about, at: Date.now(), facts: facts.get(about) ?? null })));
        [done, size] = [done + batch.length, next];
      });
    }
  }

  async function renewRecent(): Promise<void> {
    const [rows, today] = [[] as Row[], new Date().toISOString().slice(0, 10)];
    for (let isLast = false; !isLast; ) {
      const query = recentFilms(RECENT_SINCE, today, rows.at(-1)?.imdb?.value ?? "", sizes.page);
      const page = await retrying(client, () => select(query));
      rows.push(...page);
      isLast = page.length < sizes.page;
    }
    if (rows.length === 0) throw new Error("the answer was empty");
    // A film that has two IMDb ids is still one film.
    const known = new Set(rated);
    const films = [...groupedBy(rows, "film").values()].flatMap((own) => {
      const ids = own.map(({ imdb }) => imdb?.value ?? "").filter((id) => /^tt\d{7,9}$/.test(id));
      return ids.find((id) => known.has(id)) ?? ids.slice(0, 1);
    });
    answers.add([{ about: "recent", at: Date.now(), films: [...new Set(films)] }]);
  }

  const recent = () => answers.get("recent").films ?? [];
  const stale = (ids: string[], days: number) => ids.filter((id) => answers.isStale(id, days));
  let failure: string | undefined;
  try {
    const { at: until } = answers.get("pause");
    if (until > Date.now()) throw new Error(`it has asked for no requests until ${new Date(until).toISOString()}`);
    await renewFacts(stale(rated, FRESH_DAYS.old), "rated films");
    if (answers.isStale("recent", FRESH_DAYS.recent)) await renewRecent();
    await renewFacts(stale(recent(), FRESH_DAYS.recent), "recent films");
  } catch (error) {
    failure = messageOf(error);
  }
  const facts = [...rated, ...recent()].map((id) => [id, answers.get(id).facts] as const);
  return { facts: new Map(facts.flatMap(([id, own]) => (own ? [[id, own]] : []))), recent: recent(), failure };
}
