/** What an import does to a profile, and how rows that were kept come to count later. */
import type { Import, ImportedRow, Info, Item, SourceRow } from "../engine/types.ts";
import { type Amendment, amend, merge, REMOVE, type Subject } from "./edits.ts";
import { catalogueOf, convert, type Entries, type Entry, engineId, has, isImdbId, isRated, storedId } from "./entry.ts";
import type { Edit } from "./profile.ts";

type Edits = [id: string, edit: Edit][];

export interface Choices {
  /** By row: the candidate that the visitor picked, or null for none of them. */
  picks: ReadonlyMap<number, Item | null>;
  /** Whether the file's rating takes the place of a different one that the visitor has given. */
  replace: boolean;
}

export interface Plan {
  edits: Edits;
  /** Ratings that the file disagrees with, on the data's scale. */
  conflicts: { entry: Entry; mine: number; theirs: number }[];
  /** How many entries would change. */
  changes: number;
}

function amendmentOf({ rating, source }: ImportedRow, { scale }: Info): Amendment {
  if (rating === null)
    return {
      add: [source.list === "watchlist" && source.rating === undefined ? "watchlist" : "watched"],
      remove: ["unseen"],
    };
  if (!scale) return { add: ["liked"], remove: ["unseen"] };
  return { rating: { value: rating, min: scale.min, max: scale.max }, remove: ["unseen"] };
}

function keptId({ key, source }: ImportedRow, entries: Entries, info: Info): string {
  return source.item && !source.imdb ? storedId(entries, { item: source.item, imdb: null }, info) : key;
}

/** Whether an entry already says what a row says. */
function agrees(entry: Entry | undefined, row: ImportedRow, info: Info): boolean {
  const { rating, add = [] } = amendmentOf(row, info);
  if (!rating) return add.every((mark) => has(entry, mark) || (mark === "watched" && isRated(entry)));
  return entry?.rating !== undefined && Math.abs(convert(entry.rating, rating) - rating.value) < 1e-6;
}

/** The visitor's pick for an ambiguous row or, failing that, the one that an earlier import of it shows. */
export function pickFor(row: ImportedRow, picks: Choices["picks"], entries: Entries, info: Info): Item | null {
  const picked = picks.get(row.row);
  if (picked !== undefined || entries.has(keptId(row, entries, info))) return picked ?? null;
  return row.candidates.find((item) => agrees(entries.get(storedId(entries, item, info)), row, info)) ?? null;
}

export function planImport({ rows }: Import, { picks, replace }: Choices, entries: Entries, info: Info): Plan {
  const plan: Plan = { edits: [], conflicts: [], changes: 0 };
  const [missingFrom, at] = [catalogueOf(info), Date.now()];
  const changed = new Set<string>();
  for (const row of rows) {
    if (!row.pending && !["imported", "watchlist", "watched"].includes(row.result)) continue;
    const found = row.item !== null ? { ...row, item: row.item } : pickFor(row, picks, entries, info);
    const kept = keptId(row, entries, info);
    const { tmdb, tv, originalTitle } = row.source;
    const subject: Subject = found
      ? { id: storedId(entries, found, info), title: found.title, year: found.year, missingFrom: undefined }
      : { id: kept, title: row.title, year: row.year, tmdb: tmdb?.toString(), tv, missingFrom };
    // With an IMDb id, a second title is never needed.
    if (!found && !isImdbId(kept) && originalTitle !== row.title) subject.originalTitle = originalTitle;
    if (subject.id !== kept && entries.get(kept)?.missingFrom) {
      plan.edits.push([kept, REMOVE]);
      changed.add(subject.id);
    }

    const [entry, amendment] = [entries.get(subject.id), amendmentOf(row, info)];
    if (agrees(entry, row, info)) continue;
    if (entry?.rating && amendment.rating) {
      plan.conflicts.push({ entry, mine: convert(entry.rating, amendment.rating), theirs: amendment.rating.value });
      if (!replace) continue;
    }
    plan.edits.push(amend(subject, amendment, at));
    changed.add(subject.id);
  }
  return { ...plan, changes: changed.size };
}

/** A kept entry's item, as its file named it. */
export function sourceOf({ id, title, originalTitle, year, tmdb, tv }: Entry, info: Info): SourceRow {
  const own = isImdbId(id) ? { imdb: id } : { item: engineId(id, info) ?? "" };
  // Another data set's id says nothing here, and is not to be tried by title.
  if (id.startsWith("item:") && !own.item) return {};
  const numbers = { ...(year !== null && { year }), ...(tmdb && /^\d{1,9}$/.test(tmdb) && { tmdb: Number(tmdb) }) };
  return { ...own, ...numbers, title, originalTitle: originalTitle ?? "", tv: tv ?? false };
}

/** Moves each of `kept` whose row, in `rows`, has found an item to that item's entry. */
export function planMatches(kept: Entry[], rows: ImportedRow[], entries: Entries, info: Info): Edits {
  const missingFrom = catalogueOf(info);
  return kept.flatMap((old, place): Edits => {
    const [row, entry] = [rows[place], entries.get(old.id)];
    if (!row || !entry) return [];
    if (row.item === null)
      return entry.missingFrom === missingFrom ? [] : [[entry.id, (now) => now && { ...now, missingFrom }]];
    const id = storedId(entries, { item: row.item, imdb: row.imdb }, info);
    const { rating, marks, at } = entry;
    return [[entry.id, REMOVE], merge({ id, title: row.title, year: row.year, rating, marks, at })];
  });
}
