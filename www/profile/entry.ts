/** What is known about the visitor and one item. Storage and backups hold the same shape. */
import type { GivenRating } from "../engine/types.ts";

export const VERSION = 1;

/** "liked" is the rating of positive-only data; "unseen" answers a question with "haven't seen". */
export const MARKS = ["liked", "watched", "watchlist", "dismissed", "unseen"] as const;
export type Mark = (typeof MARKS)[number];

export interface Entry {
  /** `tt0133093`, `item:DATASET:ID`, an imported row's `key`, or `aside:…` where that is another entry's. */
  id: string;
  /** Other ids of the same item. */
  also?: string[];
  /** Kept so that an entry can be shown, exported and matched without the catalogue that it came from. */
  title: string;
  year: number | null;
  tmdb?: string;
  originalTitle?: string;
  tv?: boolean;
  /** For an item without a title, what its data set looked like. */
  fingerprint?: string;
  /** Items that the visitor has said it is not. */
  rejected?: string[];
  /** The ambiguous row for which the visitor picked this item, and what the entry would be without that row. */
  pick?: { row: string; before?: Entry };
  rating?: GivenRating;
  /** Other ratings of the same item, kept until the visitor says which is right. */
  disputed?: GivenRating[];
  marks?: Mark[];
  /** When it last changed, or the date of its row, in milliseconds since 1970. */
  at: number;
}

export type Entries = ReadonlyMap<string, Entry>;

const isNumber = (value: unknown): value is number => Number.isFinite(value);

function isRating(rating: Partial<GivenRating> | null): boolean {
  const { value, min, max } = rating ?? {};
  return isNumber(value) && isNumber(min) && isNumber(max) && min <= value && value <= max;
}

const isText = (value: unknown): value is string => typeof value === "string";

function isListOf<Member>(list: Member[] | undefined, isMember: (member: Member) => boolean): boolean {
  return list === undefined || (Array.isArray(list) && list.every(isMember));
}

export function isEntry(value: unknown): value is Entry {
  const entry = (value ?? {}) as Partial<Entry>;
  const { id, title, year, tmdb, originalTitle, tv, fingerprint, pick, rating, at } = entry;
  const before = pick?.before;
  return (
    isText(id) &&
    id !== "" &&
    isText(title) &&
    (year === null || Number.isInteger(year)) &&
    [tmdb, originalTitle, fingerprint].every((text) => text === undefined || isText(text)) &&
    (tv === undefined || typeof tv === "boolean") &&
    isListOf(entry.also, isText) &&
    isListOf(entry.rejected, isText) &&
    (pick === undefined || isText(pick?.row)) &&
    (before === undefined || (!before?.pick && isEntry(before))) &&
    (rating === undefined || isRating(rating)) &&
    isListOf(entry.disputed, isRating) &&
    isListOf(entry.marks, (mark) => MARKS.includes(mark)) &&
    isNumber(at)
  );
}

export function isImdbId(id: string): boolean {
  return /^tt\d+$/.test(id);
}

export function has(entry: Entry | undefined, mark: Mark): boolean {
  return entry?.marks?.includes(mark) ?? false;
}

export function isRated(entry: Entry | undefined): boolean {
  return entry?.rating !== undefined || has(entry, "liked");
}

export function isSeen(entry: Entry | undefined): boolean {
  return isRated(entry) || has(entry, "watched");
}

/** Whether two versions of an entry hold the same answers of the visitor's, whatever they call their item. */
export function saysSame(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  const answers = ({ rating, disputed, marks, rejected }: Entry) => JSON.stringify([rating, disputed, marks, rejected]);
  return answers(a) === answers(b);
}
