/** The npm API's types. Ids are opaque text; wherever one is taken, an IMDb id (`tt0133093`) serves too. */
import type { Bytes, Import, ImportOptions, SourceRow } from "./file-types.ts";
import type { Conversion, GivenRating, Identities, Mention } from "./profile-types.ts";

export type * from "./file-types.ts";
export type * from "./profile-types.ts";

export interface Rating {
  item: string;
  /** On the data's scale. Left out where the data is positive-only. */
  rating?: number;
}

export interface Scale {
  min: number;
  max: number;
  /** The distance between the ratings that a control offers; null for a continuous scale. */
  step: number | null;
}

export interface Info {
  /** Stays the same when the data is packed again, so stored ratings can be kept under it. */
  name: string;
  noun: string;
  plural: string;
  credit: string;
  licence: string;
  /** Null for positive-only data, which has no predictions. */
  scale: Scale | null;
  users: number;
  items: number;
  ratings: number;
  genres: string[];
  /** The earliest and the latest year in the catalogue. */
  years: [number, number] | null;
}

export interface Item {
  item: string;
  /** As people say it ("The Matrix"), without the year; the id where the catalogue has no title. */
  title: string;
  year: number | null;
  genres: string[];
  imdb: string | null;
  creator: string | null;
  /** The owner's page about the item. Always `http:` or `https:`. */
  link: string | null;
  /** An item that is not available can be rated, but is never recommended. */
  available: boolean;
  /** How many people in the data rated it. */
  raters: number;
}

export interface Prediction {
  item: string;
  /** On the data's scale; null where the algorithm has no answer. */
  prediction: number | null;
  /** Where four ratings in five are expected to fall; null where the algorithm cannot say. */
  range: [number, number] | null;
}

/** What one of the visitor's ratings contributes. */
export interface Reason {
  item: string;
  title: string;
  rating: number | null;
  share: number;
}

export interface Recommendation extends Item, Prediction {
  /** "favourite" when nothing that the visitor rated is known, and the list is what most people like. */
  basis: "personal" | "favourite";
  /** Up to two liked items that did most to put this one in the list; `share` is their part of that pull, 0 to 1. */
  because: Reason[];
}

export interface SharedRecommendation extends Item {
  /** One for each history, in order. */
  predictions: Prediction[];
}

export interface Explanation extends Prediction {
  /** The prediction for someone with no ratings. It and every share add up to the prediction, before that is held to the scale. */
  baseline: number | null;
  /** Each rated item's exact share, in the scale's units, the largest in size first. */
  shares: Reason[];
  /** As in a recommendation. */
  because: Reason[];
}

export interface ListOptions {
  /** 10 unless given. A longer list starts with the shorter one. */
  count?: number;
  /** Items to leave out, such as those dismissed or seen. */
  exclude?: string[];
}

export interface RecommendOptions extends ListOptions {
  /** Only these items, such as a watchlist. */
  only?: string[];
  /** Only items with all of these genres. */
  genres?: string[];
  /** No item with any of these genres. */
  excludeGenres?: string[];
  fromYear?: number;
  toYear?: number;
  /** From -1 (crowd favourites) through 0 (the default) to 1 (hidden gems). */
  discovery?: number;
}

export interface AskOptions extends ListOptions {
  /** Items that the visitor has not seen. They are left out, and make their like less likely to be asked about. */
  unseen?: string[];
}

/** The error on the visitor's own ratings, each predicted from all the others. */
export interface Accuracy {
  count: number;
  /** Mean absolute error, in the scale's units. */
  error: number;
  /** The same for the items' averages, which know nothing about the visitor. */
  crowdError: number;
}

export interface Branch {
  id: number;
  parent: number | null;
  users: number;
  /** The three items that most set the branch apart from its sibling. Empty for the root. */
  signature: Item[];
}

export interface TreeView {
  /** The tree's top five levels below the root. A branch comes after its parent. */
  branches: Branch[];
  /** The branches that the visitor descends, from the root. Only the root when nothing is rated. */
  path: number[];
}

export type ErrorCode =
  | "bad-data"
  | "newer-data"
  | "bad-rating"
  | "bad-option"
  | "bad-file"
  | "ambiguous-file"
  | "too-large"
  | "download-failed"
  | "unsupported"
  | "crashed"
  | "closed";

export interface Progress {
  stage: "download" | "build";
  /** Bytes of the data file so far. */
  loaded: number;
  /** Null when the server does not say. */
  total: number | null;
}

export interface LoadOptions {
  /** A `.rtree` file. The default films unless given. */
  data?: string | URL | ArrayBuffer | Uint8Array;
  /** With "rectree-2000", `ask`, `explain`, `similar`, `accuracy`, `tree` and `favourites` still come from the default model. */
  algorithm?: "rectree" | "rectree-2000";
  onProgress?: (progress: Progress) => void;
  /** How many milliseconds a download may go without a byte before it fails. 15,000 unless given. */
  timeout?: number;
  /**
   * A browser fetches the importer for everyone a second after loading, so that no request tells who imports. Pass false
   * if you never import, or to call `prepareImports` at a time of your own.
   */
  prepareImports?: boolean;
  /** In Node, work in a worker thread, so that large data does not hold up the event loop. A browser always does. */
  worker?: boolean;
}

/** A query takes a bare history. The engine keeps nothing about the visitor that changes an answer. */
export interface Engine {
  readonly info: Info;
  recommend(ratings: readonly Rating[], options?: RecommendOptions): Promise<Recommendation[]>;
  /** One list that suits several people, with nothing that any of them has rated. */
  recommendTogether(
    histories: readonly (readonly Rating[])[],
    options?: RecommendOptions,
  ): Promise<SharedRecommendation[]>;
  predict(ratings: readonly Rating[], items: readonly string[]): Promise<Prediction[]>;
  explain(ratings: readonly Rating[], item: string): Promise<Explanation>;
  /** What to ask the visitor about next: likely to be known, and telling. */
  ask(ratings: readonly Rating[], options?: AskOptions): Promise<Item[]>;
  /** Empty for an item outside the catalogue. */
  similar(item: string, options?: ListOptions): Promise<Item[]>;
  search(text: string, options?: ListOptions): Promise<Item[]>;
  /** The catalogue's entry for each id; null for an id that it lacks. */
  items(ids: readonly string[]): Promise<(Item | null)[]>;
  /** Null with fewer than two known ratings, or for positive-only data. */
  accuracy(ratings: readonly Rating[]): Promise<Accuracy | null>;
  tree(ratings: readonly Rating[]): Promise<TreeView>;
  /** What the people of one branch like best. */
  favourites(branch: number, options?: ListOptions): Promise<Item[]>;
  /** Which item each of one person's stored entries is in this catalogue, and which of them are the same thing. */
  identify(mentions: readonly Mention[]): Promise<Identities>;
  /** Ratings from any scale, as this data counts them. */
  convert(ratings: readonly GivenRating[]): Promise<Conversion[]>;
  /** What each row of a service's export, or of a sheet, becomes. Nothing is applied or kept. */
  importRatings(file: Bytes, options?: ImportOptions): Promise<Import>;
  /** The same for the `source` of rows that an earlier import could not match: one row for each, in order. */
  matchRows(rows: readonly SourceRow[]): Promise<Import>;
  /** Fetches what the two calls above need. In a browser, `load` does so unless it is told not to. */
  prepareImports(): Promise<void>;
  close(): void;
}
