/** What JavaScript adds to the wasm's types for importing a history and for packing a site's tables. */
import type {
  DataOptions,
  HistoryOptions,
  MatchedHistory,
  PackStage,
  PackSummary,
  PublishOptions,
  Rating,
} from "./generated.ts";

/** A `File` serves as a `Blob`, and brings its name. */
export type Bytes = Uint8Array | ArrayBuffer | Blob;

export interface ImportOptions extends HistoryOptions {
  /** The file's name, for messages. It also tells `watched.csv` from `watchlist.csv`. */
  name?: string;
}

export interface Import extends MatchedHistory {
  /** The imported rows, as a history for any query. Of a table with a user column, they are everyone's. */
  ratings: Rating[];
}

export type NamedFile = File | { name: string; bytes: Bytes };

/** A folder whose files are told apart by their names, as those of a zip are. */
export interface NamedFolder {
  name: string;
  files: readonly NamedFile[];
}

export interface FileRoles {
  ratings: NamedFile | NamedFolder;
  /** The catalogue. Of several, the later are laid over the first. */
  items?: NamedFile | readonly NamedFile[];
  links?: NamedFile;
  licence?: NamedFile;
  /** Curated lists, which join the data as extra advisors. */
  lists?: NamedFile | readonly NamedFile[];
  /** The ids, one a line, of items that `maxSize` must not drop. */
  keep?: NamedFile;
}

/** Files that are told apart by their names (`ratings.csv`, `movies.csv`, a MovieLens zip), or given by their roles. */
export type PackFiles = readonly NamedFile[] | FileRoles;

export interface PackProgress {
  stage: PackStage;
  /** How much of the stage is done, from 0 to 1. */
  share: number;
}

export interface PackOptions extends PublishOptions, DataOptions {
  onProgress?: (progress: PackProgress) => void;
  /** Ends the work, which then rejects with the code "closed". */
  signal?: AbortSignal;
}

export interface Packed extends PackSummary {
  /** The `.rtree` file. */
  bytes: Uint8Array<ArrayBuffer>;
}
