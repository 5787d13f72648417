import { type Entry, isRated, MARKS, type Mark, type StoredRating } from "./entry.ts";
import type { Edit } from "./profile.ts";

export type Subject = Omit<Entry, "rating" | "marks" | "at">;

export interface Amendment {
  /** Null removes the rating. */
  rating?: StoredRating | null;
  add?: Mark[];
  remove?: readonly Mark[];
}

export const REMOVE: Edit = () => undefined;

/** Changes part of an entry. One that is left with no rating and no mark is removed. */
export function amend(subject: Subject, { rating, add = [], remove = [] }: Amendment, at = Date.now()): [string, Edit] {
  const edit: Edit = (current) => {
    const kept = rating === undefined ? current?.rating : (rating ?? undefined);
    const marks = MARKS.filter(
      (mark) => add.includes(mark) || (current?.marks?.includes(mark) && !remove.includes(mark)),
    );
    if (!kept && marks.length === 0) return undefined;
    return { ...current, ...subject, rating: kept, marks: marks.length > 0 ? marks : undefined, at };
  };
  return [subject.id, edit];
}

/** Brings in an entry from elsewhere. The later of two wins, but a mere mark never takes the place of a rating. */
export function merge(incoming: Entry): [string, Edit] {
  const edit: Edit = (current) => {
    if (!current) return incoming;
    if (isRated(current) !== isRated(incoming)) return isRated(current) ? current : incoming;
    return incoming.at > current.at ? incoming : current;
  };
  return [incoming.id, edit];
}
