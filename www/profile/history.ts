import type { Info, Rating } from "../engine/types.ts";
import { catalogueOf, convert, type Entry, engineId, has, isRated } from "./entry.ts";

/** A profile as the arguments of one engine's queries. */
export interface History {
  ratings: Rating[];
  /** Never to be recommended: watched, dismissed, or rated in a way that this data cannot use. */
  exclude: string[];
  watchlist: string[];
  unseen: string[];
}

/** How far up its scale a rating must be to count as a like for positive-only data. */
const LIKE_FROM = 0.6;

export function isLiked(entry: Entry | undefined): boolean {
  return entry?.rating ? convert(entry.rating, { min: 0, max: 1 }) >= LIKE_FROM : has(entry, "liked");
}

export function historyOf(entries: Iterable<Entry>, info: Info): History {
  const history: History = { ratings: [], exclude: [], watchlist: [], unseen: [] };
  const catalogue = catalogueOf(info);
  for (const entry of entries) {
    // Most of a long history may be outside the catalogue, and would only slow every query.
    if (entry.missingFrom === catalogue) continue;
    const item = engineId(entry.id, info);
    if (item === null) continue;
    if (info.scale && entry.rating) history.ratings.push({ item, rating: convert(entry.rating, info.scale) });
    else if (!info.scale && isLiked(entry)) history.ratings.push({ item });
    else if (isRated(entry) || has(entry, "watched") || has(entry, "dismissed")) history.exclude.push(item);
    if (has(entry, "watchlist")) history.watchlist.push(item);
    if (has(entry, "unseen")) history.unseen.push(item);
  }
  return history;
}
