/** The npm API's types for keeping a person's ratings while the data changes. */
import type { Item } from "./types.ts";

/** How something that was stored names its item. Give whatever is known. */
export interface Mention {
  imdb?: string;
  tmdb?: string;
  /** `boxd.it/2a1m` or `letterboxd.com/film/the-matrix` */
  letterboxd?: string;
  /** A data set's `info.name`, and its own id for the item. */
  dataset?: string;
  item?: string;
  /** For an item without a title, the `fingerprint` that its data had. */
  fingerprint?: string;
  title?: string;
  originalTitle?: string;
  year?: number | null;
  /** A series, an episode or a game, which only an id can match. */
  tv?: boolean;
  /** Items that its writer has said it is not. */
  rejected?: string[];
}

export type ItemName = Pick<Item, "item" | "imdb" | "title" | "year">;

export interface Identity {
  /** The same for mentions of the same thing, in the catalogue or not: the place of the first of them. */
  group: number;
  item: ItemName | null;
  /** Whether an id found the item, and not a title. */
  isById: boolean;
  /** The items that it may be, best known first, where only its writer can say. */
  candidates: string[];
  /** Whether its own id now belongs to another item, or may. */
  isDisplaced: boolean;
}

export interface Identities {
  /** One for each mention, in order. */
  mentions: Identity[];
  /** Tells this data from another of the same name and ids. Null where every item has a title, which does that. */
  fingerprint: string | null;
}

/** A rating with the ends of the scale that it was given on. */
export interface GivenRating {
  value: number;
  min: number;
  max: number;
}

export interface Conversion {
  /** On the data's scale. For positive-only data a like is 1, and anything less null. */
  rating: number | null;
  /** Its part of the best rating, from 0 to 1: the same for 3.5 stars and 7 out of 10. */
  share: number;
  /** From half a star to five. */
  stars: number;
}
