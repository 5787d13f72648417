/**
 * Wikidata's facts as two catalogues. What it states plainly is laid over the project's film tables. What has to be chosen
 * from its statements, such as the leading actors from a whole cast, is laid under them, and only fills their gaps.
 */
import type { Facts } from "./facts.ts";
import { type Knowledge, RECENT_SINCE } from "./wikidata.ts";

type Cells = Record<string, string | number | undefined>;

/** A bar at the end keeps a comma within a lone name. */
const listed = (names: string[]): string => names.map((name) => `${name}|`).join("");
const only = <Value>(values: Value[]): Value | undefined => (values.length === 1 ? values[0] : undefined);

/** A level of fame as data/films/README.md defines them. It is a rough guess: 4 at 24 sitelinks, and 25 at 60. */
const fameOf = (sitelinks: number): number => Math.min(80, (sitelinks / 12) ** 2);

/** A date of which only the year is known is given as its first day, so this year's does not show that a film is out. */
function isOut({ released }: Facts, today: string): boolean {
  return released.some((day) => day <= today && day !== `${today.slice(0, 4)}-01-01`);
}

function csv(rows: Cells[]): string {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const quoted = (cell: Cells[string]) => `"${String(cell ?? "").replaceAll('"', '""')}"`;
  return [names.join(","), ...rows.map((row) => names.map((name) => quoted(row[name])).join(","))].join("\n");
}

/** `inMovieLens` has IMDb ids. `raters` turns a level of fame into a number of raters. Null if there is nothing to say. */
export function wikidataTables(
  { facts, recent }: Knowledge,
  inMovieLens: Set<string>,
  raters: (fame: number) => number,
): { under: string; over: string } | null {
  const [today, isRecent] = [new Date().toISOString().slice(0, 10), new Set(recent)];
  const [under, over]: [Cells[], Cells[]] = [[], []];
  for (const [id, film] of facts) {
    const { titles, released, directors, cast, minutes, languages, genres, tmdb, sitelinks } = film;
    const [isNew, year] = [!inMovieLens.has(id), Number(released[0]?.slice(0, 4))];
    // An old film that is shown again is in MovieLens, if perhaps under another id.
    if (isNew && !(titles[0] && year >= RECENT_SINCE && isOut(film, today))) continue;
    under.push({
      id,
      "other titles": titles.join("|"),
      // The makers are here too, since they tell namesakes apart when the project's tables are joined.
      creator: directors.join("|"),
      cast: listed(cast),
      minutes: minutes[0],
      language: languages[0],
      "expected popularity": isRecent.has(id) && year >= RECENT_SINCE ? raters(fameOf(sitelinks)) : undefined,
      ...(isNew && { title: titles[0], year, genres: listed(genres), tmdb }),
    });
    over.push({ id, creator: directors.join("|"), minutes: only(minutes), language: only(languages) });
  }
  return under.length > 0 ? { under: csv(under), over: csv(over) } : null;
}
