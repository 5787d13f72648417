/** The npm API's types for importing a history and for packing a site's tables. */
import type { Info, Item } from "./types.ts";

/** A `File` serves as a `Blob`, and brings its name. */
export type Bytes = Uint8Array | ArrayBuffer | Blob;

/** Where a row without a rating goes. "liked" is a rating for positive-only data, and "watched" for any other. */
export type List = "watchlist" | "watched" | "liked";

export interface ImportOptions {
  /** The file's name, for messages. It also tells `watched.csv` from `watchlist.csv`. */
  name?: string;
  /** The best rating of a sheet or a Criticker export, such as 5, 10 or 100. */
  outOf?: number;
  /** What a file without ratings is. */
  list?: List;
}

/** What one row says, in its file's own terms. It can be stored, and given to `matchRows` of any later release. */
export interface SourceRow {
  user?: string;
  item?: string;
  imdb?: string;
  tmdb?: number;
  /** The film's address there, without its scheme. */
  letterboxd?: string;
  title?: string;
  originalTitle?: string;
  year?: number;
  /** A series, an episode or a game, which only an IMDb id can match. */
  tv?: boolean;
  rating?: number;
  /** Left out where the rating is on the data's own scale. */
  outOf?: number;
  date?: string;
  list?: List;
}

export type RowResult =
  | "imported"
  | "watchlist"
  | "watched"
  | "ambiguous"
  | "too-new"
  | "not-found"
  | "tv"
  | "replaced"
  | "no-rating"
  | "off-scale"
  | "not-a-number"
  | "too-wide"
  | "not-a-row";

export interface ImportedRow {
  /** Counted from 1, without the header and empty rows. */
  row: number;
  /** As an editor counts; for JSON, the place in the array. */
  line: number;
  result: RowResult;
  /** `result` in words. */
  reason: string;
  /** The row is sound but its item was not found, so `source` is worth keeping for a later catalogue. */
  pending: boolean;
  /** The row's item as the file names it. */
  label: string;
  /** The same for any two rows that name their item alike. */
  key: string;
  item: string | null;
  imdb: string | null;
  /** The catalogue's, or the file's where no item was found. */
  title: string;
  year: number | null;
  /** On the data's scale, whether or not the item was found. A like is 1. */
  rating: number | null;
  /** The row's date in milliseconds since 1970; null where it has none that can be read. */
  at: number | null;
  /** What an ambiguous row may be, best known first. */
  candidates: Item[];
  source: SourceRow;
}

export interface Import {
  /** "sheet" is titles or ids from anywhere else, and "table" the data's own ids. */
  service: "Letterboxd" | "IMDb" | "MovieLens" | "Trakt" | "Criticker" | "TMDB" | "sheet" | "table";
  /** Null where there are no ratings, or they are on the data's own scale. `outOf` overrides one that is `assumed`. */
  scale: { outOf: number; assumed: boolean } | null;
  /** What a file without ratings was taken for, where nothing said. `list` overrides it. */
  listAssumed: List | null;
  /** Rows by result. "redundant" ones repeat an item or say nothing, and "faulty" ones cannot be read. */
  counts: Record<
    "imported" | "watchlist" | "watched" | "ambiguous" | "tooNew" | "notFound" | "tv" | "redundant" | "faulty",
    number
  >;
  rows: ImportedRow[];
  /** The imported rows, as a history for any query. Of a table with a user column, they are everyone's. */
  ratings: { item: string; rating?: number }[];
}

export type NamedFile = File | { name: string; bytes: Bytes };

/** Files that are told apart by their names (`ratings.csv`, `movies.csv`, a MovieLens zip), or given by their roles. */
export type PackFiles =
  readonly NamedFile[] | { ratings: NamedFile; items?: NamedFile; links?: NamedFile; licence?: NamedFile };

export interface PackProgress {
  stage: "reading" | "cutting" | "mixing" | "writing";
  /** How much of the stage is done, from 0 to 1. */
  share: number;
}

export interface PackOptions {
  /** Keeps every history as it is. A history identifies its owner, so this is for data that is public already. */
  exact?: boolean;
  /** The most bytes that the file may have. */
  maxSize?: number;
  /** The lowest and the highest possible rating. Rows outside them are dropped. */
  scale?: [number, number];
  /** Takes every row as a like. */
  positiveOnly?: boolean;
  /** Each by its name, or by its number from 1 as text. `id` and `title` are the catalogue's. */
  columns?: Partial<Record<"user" | "item" | "rating" | "time" | "id" | "title", string>>;
  /** Browsers store ratings under this, so keep it the same when you pack again. */
  name?: string;
  noun?: string;
  plural?: string;
  credit?: string;
  licence?: string;
  onProgress?: (progress: PackProgress) => void;
  /** Ends the work, which then rejects with the code "closed". */
  signal?: AbortSignal;
}

export interface TableReport {
  file: string;
  read: number;
  kept: number;
  /** `lines` are those of the first few. */
  dropped: { reason: string; count: number; lines: number[] }[];
  /** What was taken for granted, such as which column is which. */
  notes: string[];
}

export type Tally = Pick<Info, "users" | "items" | "ratings">;

export interface Packed {
  /** The `.rtree` file. */
  bytes: Uint8Array<ArrayBuffer>;
  info: Info;
  tables: TableReport[];
  report: {
    /** The items that were left out because they look like e-mail addresses. */
    addresses: number;
    source: Tally;
    /** What was chosen to fit `maxSize`; null where everything fitted. */
    cut: Tally | null;
    /** The ratings that mixing dropped, as their items had too few raters; null where nothing was mixed. */
    tooRare: number | null;
    /** The other ratings that mixing left out, so that nobody shows. */
    withheld: number;
    packed: Tally;
  };
}
