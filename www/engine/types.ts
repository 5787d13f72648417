/** The npm API's types. Ids are opaque text; wherever one is taken, an IMDb id (`tt0133093`) serves too. */
import type { Bytes, Import, ImportOptions } from "./file-types.ts";
import type {
  Accuracy,
  Answers,
  Conversion,
  Explanation,
  GivenRating,
  Identities,
  Info,
  InputErrorCode,
  Item,
  Mention,
  Prediction,
  Rating,
  Recommendation,
  RecommendOptions,
  Referral,
  Relation,
  Saved,
  SearchResult,
  SharedRecommendation,
  Shelf,
  SourceRow,
  Taste,
  TreeView,
  Understanding,
} from "./generated.ts";

export type * from "./file-types.ts";
export type * from "./generated.ts";

export type ListOptions = Pick<RecommendOptions, "count" | "exclude">;
export type BrowseOptions = Omit<RecommendOptions, "discovery" | "sort">;
export type ShelfOptions = Omit<BrowseOptions, "like"> & Saved;
export type AskOptions = ListOptions & Answers;

export type ErrorCode = InputErrorCode | "download-failed" | "unsupported" | "crashed" | "closed";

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
  /** With "rectree-2000", `ask`, `explain`, `similar`, `accuracy`, `taste`, `tree` and `favourites` still come from the default model. */
  algorithm?: "rectree" | "rectree-2000";
  onProgress?: (progress: Progress) => void;
  /**
   * Called at most once, while a large file is still on its way, with an engine on its start: the best known items and
   * a sample of the users. Close that engine when you are done with it; it outlives a download that then fails.
   */
  onEarly?: (engine: Engine) => void;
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

/** For `rectree/core`, which has no default data. */
export type DataLoadOptions = LoadOptions & Required<Pick<LoadOptions, "data">>;

/** A query takes a bare history. The engine keeps nothing about the visitor that changes an answer. */
export interface Engine {
  readonly info: Info;
  /** Whether it came from `onEarly`, and so knows only part of the data. */
  readonly isEarly: boolean;
  recommend(ratings: readonly Rating[], options?: RecommendOptions): Promise<Recommendation[]>;
  /** One list that suits several people, with nothing that any of them has rated. */
  recommendTogether(
    histories: readonly (readonly Rating[])[],
    options?: RecommendOptions,
  ): Promise<SharedRecommendation[]>;
  /** Short lists that share no item: for each of the visitor's tastes, recent items, makers, finds and the watchlist. */
  shelves(ratings: readonly Rating[], options?: ShelfOptions): Promise<Shelf[]>;
  predict(ratings: readonly Rating[], items: readonly string[]): Promise<Prediction[]>;
  explain(ratings: readonly Rating[], item: string): Promise<Explanation>;
  /** One or two people who lead from an item that the visitor loved to this one. Empty if none do. */
  chain(ratings: readonly Rating[], item: string): Promise<Referral[]>;
  /** What to ask the visitor about next: likely to be known, and telling. */
  ask(ratings: readonly Rating[], options?: AskOptions): Promise<Item[]>;
  /** Alternatives to an item or a basket or, by `mode`, what goes with it. Empty if the catalogue has none of them. */
  similar(items: string | readonly string[], options?: BrowseOptions & Relation): Promise<Item[]>;
  /** What is most wanted now, and more so than before. Where the data had no times, what is most popular. */
  trending(options?: BrowseOptions): Promise<Item[]>;
  /** By titles, people, tags and languages, or failing those by summaries. */
  search(text: string, options?: BrowseOptions): Promise<SearchResult[]>;
  /** The options that a request such as "a funny heist under two hours" means, and the words not understood. */
  understand(text: string): Promise<Understanding>;
  /** The catalogue's entry for each id; null for an id that it lacks. */
  items(ids: readonly string[]): Promise<(Item | null)[]>;
  /** Null with fewer than two known ratings, or for positive-only data. */
  accuracy(ratings: readonly Rating[]): Promise<Accuracy | null>;
  /** What the visitor rates above and below the crowd. Null without a known rating, or for positive-only data. */
  taste(ratings: readonly Rating[]): Promise<Taste | null>;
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
