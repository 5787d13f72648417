import type { Rating } from "../engine/types.ts";
import { type Entry, has, isSeen } from "./entry.ts";

/** A profile as the arguments of one engine's queries. */
export interface History {
  ratings: Rating[];
  /** Never to be recommended: watched, dismissed, or rated in a way that this data cannot use. */
  exclude: string[];
  watchlist: string[];
  unseen: string[];
}

/** Where an entry is in a catalogue. */
export interface Place {
  item: string | null;
  /** What it may be, until its writer says. */
  candidates: readonly string[];
}

export interface Reader {
  placeOf(entry: Entry): Place;
  /** On the data's scale, where a like is 1. */
  ratingOf(entry: Entry): number | null;
}

export function historyOf(entries: Iterable<Entry>, reader: Reader): History {
  const history: History = { ratings: [], exclude: [], watchlist: [], unseen: [] };
  for (const entry of entries) {
    const { item, candidates } = reader.placeOf(entry);
    const isKnown = isSeen(entry) || has(entry, "dismissed");
    if (item === null) {
      if (isKnown) history.exclude.push(...candidates);
      continue;
    }
    const rating = reader.ratingOf(entry);
    if (rating !== null) history.ratings.push({ item, rating });
    else if (isKnown) history.exclude.push(item);
    if (has(entry, "watchlist") && !isSeen(entry)) history.watchlist.push(item);
    if (has(entry, "unseen")) history.unseen.push(item);
  }
  return history;
}
