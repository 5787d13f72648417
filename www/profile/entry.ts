/** What is known about the visitor and one item. Storage and backups hold the same shape. */
import type { Info, Item, Scale } from "../engine/types.ts";

export const VERSION = 1;

/** "liked" is the rating of positive-only data; "unseen" answers a question with "haven't seen". */
export const MARKS = ["liked", "watched", "watchlist", "dismissed", "unseen"] as const;
export type Mark = (typeof MARKS)[number];

export interface StoredRating {
  value: number;
  min: number;
  max: number;
}

export interface Entry {
  /** `tt0133093`, `item:DATASET:ID`, an imported row's `key`, or `item:DATASET/TITLE:ID` for one set aside. */
  id: string;
  /** Kept so that an entry can be shown, exported and matched without the catalogue that it came from. */
  title: string;
  year: number | null;
  tmdb?: string;
  /** Set on an imported row that is kept until it finds its item: the catalogue that last lacked it. */
  missingFrom?: string;
  /** What else the file said about such a row. */
  originalTitle?: string;
  tv?: boolean;
  rating?: StoredRating;
  marks?: Mark[];
  /** When it last changed, in milliseconds since 1970. */
  at: number;
}

export type Entries = ReadonlyMap<string, Entry>;

const isNumber = (value: unknown): value is number => Number.isFinite(value);

function isRating(rating: Partial<StoredRating> | null): boolean {
  const { value, min, max } = rating ?? {};
  return isNumber(value) && isNumber(min) && isNumber(max) && min <= value && value <= max;
}

export function isEntry(value: unknown): value is Entry {
  const { id, title, year, tmdb, missingFrom, originalTitle, tv, rating, marks, at } = (value ?? {}) as Partial<Entry>;
  return (
    typeof id === "string" &&
    id !== "" &&
    typeof title === "string" &&
    (year === null || Number.isInteger(year)) &&
    [tmdb, missingFrom, originalTitle].every((text) => text === undefined || typeof text === "string") &&
    (tv === undefined || typeof tv === "boolean") &&
    (rating === undefined || isRating(rating)) &&
    (marks === undefined || (Array.isArray(marks) && marks.every((mark) => MARKS.includes(mark)))) &&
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

function ownPrefix(info: Info): string {
  return `item:${encodeURIComponent(info.name)}:`;
}

/** Tells one release of a data file from the next. */
export function catalogueOf({ name, items, ratings }: Info): string {
  return `${name} ${items} ${ratings}`;
}

type Identity = Pick<Item, "item" | "imdb">;

/** The id under which a new entry for the item is stored. */
export function stableId(item: Identity, info: Info): string {
  return item.imdb ?? ownPrefix(info) + item.item;
}

/** An item that has since gained an IMDb id is still found under its own. */
export function entryOf(entries: Entries, item: Identity, info: Info): Entry | undefined {
  return entries.get(stableId(item, info)) ?? entries.get(ownPrefix(info) + item.item);
}

/** The id of the item's entry, whether or not there is one yet. */
export function storedId(entries: Entries, item: Identity, info: Info): string {
  return entryOf(entries, item, info)?.id ?? stableId(item, info);
}

/** The id by which this data's engine would know an entry, if it can. */
export function engineId(id: string, info: Info): string | null {
  if (isImdbId(id)) return id;
  const prefix = ownPrefix(info);
  return id.startsWith(prefix) ? id.slice(prefix.length) : null;
}

/** The same place on another scale. */
export function convert({ value, min, max }: StoredRating, to: Pick<Scale, "min" | "max">): number {
  if (min === to.min && max === to.max) return value;
  const place = max > min ? (value - min) / (max - min) : 1;
  return Math.min(to.max, to.min + place * (to.max - to.min));
}
