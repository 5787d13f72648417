/** The rows of an import, as entries. */
import type { Import, ImportedRow, Info } from "../engine/types.ts";
import type { Entry } from "./entry.ts";
import { otherIds, ownId } from "./ids.ts";
import type { Offer } from "./plan.ts";

/** A rating is stored as the file gives it, so that nothing is lost to this data's scale. */
function opinionOf({ source: { rating, outOf, list } }: ImportedRow, { scale }: Info): Pick<Entry, "rating" | "marks"> {
  if (rating !== undefined && outOf !== undefined) return { rating: { value: rating, min: 0, max: outOf } };
  if (rating !== undefined && scale) return { rating: { value: rating, min: scale.min, max: scale.max } };
  if (!scale && (rating !== undefined || list === "liked")) return { marks: ["liked"] };
  return { marks: [list === "watchlist" ? list : "watched"] };
}

function entryOf(row: ImportedRow, info: Info): Entry {
  const { item, letterboxd, tmdb, tv, title = "", originalTitle, year = null } = row.source;
  const id = item === undefined ? row.key : ownId(item, info);
  // A table in the data's own ids needs no titles, and the catalogue's are the ones to keep.
  const names = item !== undefined && row.item !== null ? row : { title: title || (originalTitle ?? ""), year };
  return {
    id,
    also: letterboxd ? otherIds(id, { id: letterboxd }) : undefined,
    title: names.title,
    year: names.year,
    originalTitle: originalTitle === names.title ? undefined : originalTitle,
    tmdb: tmdb?.toString(),
    tv,
    ...opinionOf(row, info),
    at: Math.min(row.at ?? 0, Date.now()),
  };
}

export function offersOf({ rows }: Import, info: Info): Offer[] {
  const usable = rows.filter(({ pending, result }) => pending || ["imported", "watchlist", "watched"].includes(result));
  return usable.map((row) => ({
    entry: entryOf(row, info),
    row: { label: row.label, file: row.file, line: row.line, candidates: row.candidates.map(({ item }) => item) },
  }));
}
