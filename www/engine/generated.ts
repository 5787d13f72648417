// Written from the Rust types by `cargo test --lib typescript`. Do not edit it.

/** One rating as callers give it: by the item's id, on the data's scale. */
export type Rating = {
  /** The data's own id for the item, or its IMDb id (`tt0133093`). */
  item: string;
  /** On the data's scale. Required, unless the data is positive-only. */
  rating?: number;
  /** How much it steers the default algorithm's lists: above 0, and at most 1, which is the default. A mere view may be 0.3 beside a purchase. Predicted ratings take no notice of it. */
  weight?: number;
};

/** The range of ratings that a data set allows. */
export type Scale = {
  /** The worst rating. */
  min: number;
  /** The best rating. */
  max: number;
  /** The distance between the ratings that a rating control offers; `null` for a continuous scale. A rating between two steps is still on the scale. */
  step: number | null;
};

/** The data set in a few figures. */
export type Info = {
  /** `null` for positive-only data, which has no predictions. */
  scale: Scale | null;
  /** The number of users. */
  users: number;
  /** The number of items, rated or not. */
  items: number;
  /** The number of ratings. */
  ratings: number;
  /** The names of the genres. */
  genres: Array<string>;
  /** The earliest and the latest year in the catalogue. */
  years: [number, number] | null;
  /** A short name. Browsers store ratings under it, so it should stay the same when the data is packed again. */
  name: string;
  /** What one item is called: "film". */
  noun: string;
  /** What several are called: "films". */
  plural: string;
  /** One line of credit, for showing wherever the data is used. */
  credit: string;
  /** The terms under which the data may be used. */
  licence: string;
  /** The prices' currency, as a code such as `EUR`. */
  currency: string | null;
};

/** An item, ready to show. */
export type Item = {
  /** The data's own id. */
  item: string;
  /** As people say it ("The Matrix"), without the year; the id where the catalogue has no title. */
  title: string;
  /** The year of release. */
  year: number | null;
  /** The names of its genres. */
  genres: Array<string>;
  /** Like `tt0133093`. */
  imdb: string | null;
  /** The directors, authors or artists, between commas. */
  creator: string | null;
  /** The same names, one by one. */
  creators: Array<string>;
  /** The leading actors. */
  cast: Array<string>;
  /** Moods, themes and forms, the most telling first. */
  tags: Array<string>;
  /** The length. */
  minutes: number | null;
  /** The main language. */
  language: string | null;
  /** Whom it suits: a guide, not a certificate. */
  audience: Audience | null;
  /** One line about it. */
  summary: string | null;
  /** The owner's page about the item, if its address starts with `http://`, `https://`, `/`, `./` or `../`. */
  link: string | null;
  /** The owner's picture of it, under the same rule. To fetch it tells a server that the item is being shown. */
  image: string | null;
  /** What the owner asks for it, in the data's `currency`. */
  price: number | null;
  /** Its values in the columns that the owner named for publishing. */
  fields: { [name: string]: string };
  /** An item that is not available can be rated, but is never recommended. */
  available: boolean;
  /** How many users rated it. */
  raters: number;
  /** Whether nobody in the data has rated it, so that what is said of it rests on its fields and related items. */
  estimated: boolean;
};

/** Whom an item suits: a guide, not a certificate. */
export type Audience = "kids" | "family" | "teen" | "adult";

/** An item that a search found. */
export type SearchResult = {
  /** What the search matched. */
  foundBy: FoundBy;
  /** The data's own id. */
  item: string;
  /** As people say it ("The Matrix"), without the year; the id where the catalogue has no title. */
  title: string;
  /** The year of release. */
  year: number | null;
  /** The names of its genres. */
  genres: Array<string>;
  /** Like `tt0133093`. */
  imdb: string | null;
  /** The directors, authors or artists, between commas. */
  creator: string | null;
  /** The same names, one by one. */
  creators: Array<string>;
  /** The leading actors. */
  cast: Array<string>;
  /** Moods, themes and forms, the most telling first. */
  tags: Array<string>;
  /** The length. */
  minutes: number | null;
  /** The main language. */
  language: string | null;
  /** Whom it suits: a guide, not a certificate. */
  audience: Audience | null;
  /** One line about it. */
  summary: string | null;
  /** The owner's page about the item, if its address starts with `http://`, `https://`, `/`, `./` or `../`. */
  link: string | null;
  /** The owner's picture of it, under the same rule. To fetch it tells a server that the item is being shown. */
  image: string | null;
  /** What the owner asks for it, in the data's `currency`. */
  price: number | null;
  /** Its values in the columns that the owner named for publishing. */
  fields: { [name: string]: string };
  /** An item that is not available can be rated, but is never recommended. */
  available: boolean;
  /** How many users rated it. */
  raters: number;
  /** Whether nobody in the data has rated it, so that what is said of it rests on its fields and related items. */
  estimated: boolean;
};

/** Why a search found an item. */
export type FoundBy = {
  /** Where it matched. */
  field: SearchField;
  /** The title, name, tag, language or summary, as the catalogue has it. */
  text: string;
};

/** A part of an item that a search looks at. */
export type SearchField = "title" | "otherTitle" | "creator" | "cast" | "tag" | "language" | "summary";

/** The rating expected for one item. */
export type Prediction = {
  /** The id as it was asked for. */
  item: string;
  /** On the data's scale. `null` where the algorithm has no answer, and for positive-only data. */
  prediction: number | null;
  /** Where four ratings in five are expected to fall. Only the default algorithm says. */
  range: [number, number] | null;
};

/** What one of the visitor's ratings contributes. */
export type Reason = {
  /** The rated item's id. */
  item: string;
  /** Its title. */
  title: string;
  /** The visitor's rating; `null` for positive-only data. */
  rating: number | null;
  /** How much it contributes. */
  share: number;
  /** As a reason for or against an item: up to three things that the two have in common, the rarest first. */
  shared: Array<Facet>;
};

/** What a list rests on. */
export type Basis = "personal" | "favourite";

/** One place in a list. */
export type Recommendation = {
  /** What the list rests on: what most people like, where nothing that the visitor rated is known. */
  basis: Basis;
  /** Up to two liked items that helped to put this one in the list and are plainly akin to it, each with its part of that pull, from 0 to 1. Empty where there is none, or where the prediction is low. */
  because: Array<Reason>;
  /** The data's own id. */
  item: string;
  /** As people say it ("The Matrix"), without the year; the id where the catalogue has no title. */
  title: string;
  /** The year of release. */
  year: number | null;
  /** The names of its genres. */
  genres: Array<string>;
  /** Like `tt0133093`. */
  imdb: string | null;
  /** The directors, authors or artists, between commas. */
  creator: string | null;
  /** The same names, one by one. */
  creators: Array<string>;
  /** The leading actors. */
  cast: Array<string>;
  /** Moods, themes and forms, the most telling first. */
  tags: Array<string>;
  /** The length. */
  minutes: number | null;
  /** The main language. */
  language: string | null;
  /** Whom it suits: a guide, not a certificate. */
  audience: Audience | null;
  /** One line about it. */
  summary: string | null;
  /** The owner's page about the item, if its address starts with `http://`, `https://`, `/`, `./` or `../`. */
  link: string | null;
  /** The owner's picture of it, under the same rule. To fetch it tells a server that the item is being shown. */
  image: string | null;
  /** What the owner asks for it, in the data's `currency`. */
  price: number | null;
  /** Its values in the columns that the owner named for publishing. */
  fields: { [name: string]: string };
  /** An item that is not available can be rated, but is never recommended. */
  available: boolean;
  /** How many users rated it. */
  raters: number;
  /** Whether nobody in the data has rated it, so that what is said of it rests on its fields and related items. */
  estimated: boolean;
  /** On the data's scale. `null` where the algorithm has no answer, and for positive-only data. */
  prediction: number | null;
  /** Where four ratings in five are expected to fall. Only the default algorithm says. */
  range: [number, number] | null;
};

/** One place in a list for several people. */
export type SharedRecommendation = {
  /** One for each history, in order. */
  predictions: Array<Prediction>;
  /** The data's own id. */
  item: string;
  /** As people say it ("The Matrix"), without the year; the id where the catalogue has no title. */
  title: string;
  /** The year of release. */
  year: number | null;
  /** The names of its genres. */
  genres: Array<string>;
  /** Like `tt0133093`. */
  imdb: string | null;
  /** The directors, authors or artists, between commas. */
  creator: string | null;
  /** The same names, one by one. */
  creators: Array<string>;
  /** The leading actors. */
  cast: Array<string>;
  /** Moods, themes and forms, the most telling first. */
  tags: Array<string>;
  /** The length. */
  minutes: number | null;
  /** The main language. */
  language: string | null;
  /** Whom it suits: a guide, not a certificate. */
  audience: Audience | null;
  /** One line about it. */
  summary: string | null;
  /** The owner's page about the item, if its address starts with `http://`, `https://`, `/`, `./` or `../`. */
  link: string | null;
  /** The owner's picture of it, under the same rule. To fetch it tells a server that the item is being shown. */
  image: string | null;
  /** What the owner asks for it, in the data's `currency`. */
  price: number | null;
  /** Its values in the columns that the owner named for publishing. */
  fields: { [name: string]: string };
  /** An item that is not available can be rated, but is never recommended. */
  available: boolean;
  /** How many users rated it. */
  raters: number;
  /** Whether nobody in the data has rated it, so that what is said of it rests on its fields and related items. */
  estimated: boolean;
};

/** A prediction, taken apart. */
export type Explanation = {
  /** The prediction for someone with no ratings. With the shares it adds up to the prediction, before that is held to the scale. An item outside the catalogue has neither. */
  baseline: number | null;
  /** Each rating's share, in the scale's units, the largest in size first. */
  shares: Array<Reason>;
  /** As in a `Recommendation`. */
  because: Array<Reason>;
  /** Whether the prediction is well below both the crowd's mean and the visitor's own. */
  low: boolean;
  /** If so, up to two items that the visitor did not like, that are akin to this one and that lower it most. */
  against: Array<Reason>;
  /** The id as it was asked for. */
  item: string;
  /** On the data's scale. `null` where the algorithm has no answer, and for positive-only data. */
  prediction: number | null;
  /** Where four ratings in five are expected to fall. Only the default algorithm says. */
  range: [number, number] | null;
};

/** The error on a visitor's own ratings, each predicted from the others. */
export type Accuracy = {
  /** How many ratings were predicted. */
  count: number;
  /** The mean absolute error, in the scale's units. */
  error: number;
  /** The same for the items' averages, which know nothing about the visitor. */
  crowdError: number;
};

/** One node of the tree. */
export type Branch = {
  /** The node's id. */
  id: number;
  /** `null` for the root. */
  parent: number | null;
  /** How many users it holds. */
  users: number;
  /** The three items that most set it apart from its sibling. Empty for the root. */
  signature: Array<Item>;
  /** Up to three genres, languages and tags that do the same. */
  facets: Array<Facet>;
};

/** The top of the tree, and a visitor's way down it. */
export type TreeView = {
  /** The top five levels below the root. A branch comes after its parent. */
  branches: Array<Branch>;
  /** The branches that the visitor descends, from the root. Only the root when nothing is rated. */
  path: Array<number>;
};

/** What kind of thing went wrong. */
export type InputErrorCode = "bad-data" | "newer-data" | "bad-rating" | "bad-option" | "bad-file" | "ambiguous-file" | "too-large";

/** Something that several items have. */
export type Facet = {
  /** What it names. */
  kind: FacetKind;
  /** As the catalogue has it. */
  name: string;
};

/** What a facet names. */
export type FacetKind = "genre" | "language" | "series" | "creator" | "cast" | "tag";

/** A short list with one subject. */
export type Shelf = {
  /** What it holds. */
  kind: ShelfKind;
  /** In English, such as "Slow-burn crime films". */
  title: string;
  /** What the title names. Every item has the first, and most have the second. */
  facets: Array<Facet>;
  /** Up to two of the visitor's likes that it grew from. */
  like: Array<Reason>;
  /** For a taste, the branch of the tree's view that its likes reach. */
  branch: number | null;
  /** The best first. None is on another shelf. */
  items: Array<Recommendation>;
};

/** What a shelf holds. */
export type ShelfKind = "taste" | "recent" | "maker" | "finds" | "watchlist";

/** What an item must be, or must not be. One whose language, audience, year, length or price is unknown meets no condition on that, of either kind. */
export type Condition =
  | { "anyOf": Array<Term> }
  | { "noneOf": Array<Term> };

/** Something that may be true of an item. Letter case and accents in names do not matter. A pair of numbers is the least and the most, both included, and either may be `null`. */
export type Term =
  | { "genre": string }
  | { "tag": string }
  | { "person": string }
  | { "creator": string }
  | { "cast": string }
  | { "workedWith": string }
  | { "language": string }
  | { "mentions": string }
  | { "audience": Audience }
  | { "year": [number | null, number | null] }
  | { "minutes": [number | null, number | null] }
  | { "price": [number | null, number | null] }
  | { "field": [string, string] }
  | { "fieldRange": [string, [number | null, number | null]] };

/** The order of a list. */
export type Sort = "best" | "predicted";

/** How a list's items stand to the given ones. */
export type Mode = "similar" | "together";

/** The options that a request means. */
export type Wish = {
  /** What the items must be, in the order in which it was asked. */
  conditions: Array<Condition>;
  /** The ids of the items that they should be like. */
  like: Array<string>;
  /** Left out unless an order was asked for. */
  sort?: Sort;
  /** Left out unless hidden gems or popular items were asked for. */
  discovery?: number;
};

/** What was made of a request in words. */
export type Understanding = {
  /** What it asks for. */
  options: Wish;
  /** Each run of words that was not understood, as it was typed. */
  unknown: Array<string>;
  /** Whether it reads more like a request than like a title or a name to search for. */
  isRequest: boolean;
};

/** One step of a chain of people. */
export type Referral = {
  /** The item that it starts from. */
  from: Item;
  /** Who has a credit in that item and in the next step's, or after the last step in the item that was asked about. */
  person: string;
};

/** How a visitor's ratings differ from the crowd's. Each list has up to five at each end, from the highest down. */
export type Taste = {
  /** How many ratings it rests on. */
  count: number;
  /** How far above the crowd the visitor rates on average, in the scale's units. */
  bias: number;
  /** By genre. */
  genres: Array<Leaning>;
  /** By tag. */
  tags: Array<Leaning>;
  /** By creator or actor. */
  people: Array<Leaning>;
  /** By decade, named like `1990s`. It has every decade with three ratings, in order of time. */
  decades: Array<Leaning>;
  /** By main language. */
  languages: Array<Leaning>;
  /** The ratings that are farthest from the crowd's, among items with ten raters or more. */
  disagreements: Array<Disagreement>;
};

/** How a visitor rates one group of items. */
export type Leaning = {
  /** What the items share. */
  name: string;
  /** How many of them the visitor rated: three or more. */
  count: number;
  /** How far above the crowd, beyond the visitor's bias, in the scale's units. It is shrunk where the items are few. */
  lean: number;
};

/** An item that a visitor and the crowd rate differently. */
export type Disagreement = {
  /** The visitor's rating. */
  rating: number;
  /** The prediction for someone with no ratings. */
  crowd: number;
  /** The data's own id. */
  item: string;
  /** As people say it ("The Matrix"), without the year; the id where the catalogue has no title. */
  title: string;
  /** The year of release. */
  year: number | null;
  /** The names of its genres. */
  genres: Array<string>;
  /** Like `tt0133093`. */
  imdb: string | null;
  /** The directors, authors or artists, between commas. */
  creator: string | null;
  /** The same names, one by one. */
  creators: Array<string>;
  /** The leading actors. */
  cast: Array<string>;
  /** Moods, themes and forms, the most telling first. */
  tags: Array<string>;
  /** The length. */
  minutes: number | null;
  /** The main language. */
  language: string | null;
  /** Whom it suits: a guide, not a certificate. */
  audience: Audience | null;
  /** One line about it. */
  summary: string | null;
  /** The owner's page about the item, if its address starts with `http://`, `https://`, `/`, `./` or `../`. */
  link: string | null;
  /** The owner's picture of it, under the same rule. To fetch it tells a server that the item is being shown. */
  image: string | null;
  /** What the owner asks for it, in the data's `currency`. */
  price: number | null;
  /** Its values in the columns that the owner named for publishing. */
  fields: { [name: string]: string };
  /** An item that is not available can be rated, but is never recommended. */
  available: boolean;
  /** How many users rated it. */
  raters: number;
  /** Whether nobody in the data has rated it, so that what is said of it rests on its fields and related items. */
  estimated: boolean;
};

/** What one person's stored entries are in a catalogue. */
export type Identities = {
  /** One for each mention, in order. */
  mentions: Array<Identity>;
  /** Tells this data from another of the same name and ids. `null` where every item has a title, which does that. */
  fingerprint: string | null;
};

/** What a mention turned out to be. */
export type Identity = {
  /** The same for mentions of the same thing, in the catalogue or not: the place of the first of them. */
  group: number;
  item: ItemName | null;
  /** Whether an id found the item, and not a title. */
  isById: boolean;
  /** The items that it may be, best known first, where only its writer can say. */
  candidates: Array<string>;
  /** Whether its own id now belongs to another item, or may. */
  isDisplaced: boolean;
};

/** The fields of an item that name it. */
export type ItemName = {
  item: string;
  imdb: string | null;
  title: string;
  year: number | null;
};

/** A rating with the ends of its scale. */
export type GivenRating = {
  /** The rating. */
  value: number;
  /** The worst that could have been given. */
  min: number;
  /** The best that could have been given. */
  max: number;
};

/** A rating from any scale, as the data counts it. */
export type Conversion = {
  /** On the data's scale. For positive-only data a like is 1, and anything less `null`. */
  rating: number | null;
  /** Its part of the best rating, from 0 to 1: the same for 3.5 stars and 7 out of 10. */
  share: number;
  /** From half a star to five. */
  stars: number;
};

/** A history, read and matched. */
export type MatchedHistory = {
  /** "sheet" is titles or ids from anywhere else, and "table" the data's own ids. */
  service: "Letterboxd" | "IMDb" | "MovieLens" | "Trakt" | "Criticker" | "TMDB" | "Simkl" | "Netflix" | "Goodreads" | "iCheckMovies" | "Douban" | "Kinopoisk" | "Plex" | "sheet" | "table";
  /** `null` where there are no ratings, or they are on the data's own scale. */
  scale: ScaleTaken | null;
  /** What a file without ratings was taken for, where nothing said. The option `list` overrides it. */
  listAssumed: List | null;
  /** The files that were read: several, of a zip. */
  files: Array<string>;
  /** The other files of a zip, which were not opened. */
  unused: Array<string>;
  /** How each file that is a table was read. The options `columns`, `encoding` and `profile` change that. */
  previews: Array<TablePreview>;
  /** What else was taken for granted. */
  notes: Array<string>;
  counts: Counts;
  rows: Array<ImportedRow>;
};

/** One row, and what became of it. */
export type ImportedRow = {
  /** Counted from 1, without the header and empty rows. */
  row: number;
  /** Its file's place in `files`. */
  file: number;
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
  /** The row's date in milliseconds since 1970; `null` where it has none that can be read. */
  at: number | null;
  /** What an ambiguous row may be, best known first. */
  candidates: Array<Item>;
  source: SourceRow;
};

/** What became of a row. */
export type RowResult = "imported" | "watchlist" | "watched" | "ambiguous" | "too-new" | "not-found" | "tv" | "replaced" | "no-rating" | "off-scale" | "not-a-number" | "too-wide" | "not-a-row";

/** A list that an item without a rating can be on. */
export type List = "watchlist" | "watched" | "liked";

/** The scale that a file's ratings were read on. */
export type ScaleTaken = {
  /** The best rating. */
  outOf: number;
  /** Whether that is a guess from the ratings, which the options can override. */
  assumed: boolean;
};

/** How many rows had each result. */
export type Counts = {
  imported: number;
  watchlist: number;
  watched: number;
  ambiguous: number;
  tooNew: number;
  notFound: number;
  tv: number;
  /** Rows that repeat an item, or have nothing to say. */
  redundant: number;
  /** Rows that cannot be read, or are off the scale. */
  faulty: number;
};

/** A table's first rows, under the role that each column was given. */
export type TablePreview = {
  /** The file's name. */
  file: string;
  /** Every column, from left to right. */
  columns: Array<PreviewColumn>;
  /** The roles that a column of this table can be given. */
  roles: Array<ColumnRole>;
  /** The encoding that it was read in. */
  encoding: string;
  /** A title, or else another cell, which shows whether the encoding is right. `null` where any would do. */
  example: string | null;
  /** The people who share the account that it is from. */
  profiles: Array<string>;
};

/** One column of a table. */
export type PreviewColumn = {
  /** Empty without a header. */
  name: string;
  /** What it was taken for. */
  role: ColumnRole;
  /** Its cells in the first three rows. */
  cells: Array<string>;
};

/** What a column holds. As text it is in lower case, with hyphens: `original-title`. */
export type ColumnRole = "user" | "item" | "title" | "original-title" | "other-titles" | "year" | "imdb" | "tmdb" | "letterboxd" | "kind" | "rating" | "rating-of-ten" | "exact-rating" | "thumbs" | "item-ratings" | "liked" | "count" | "time" | "email" | "profile" | "order" | "status" | "cancelled" | "returned" | "event" | "seen" | "trailer" | "family" | "published" | "genres" | "creator" | "cast" | "tags" | "minutes" | "language" | "audience" | "summary" | "description" | "like" | "expected-rating" | "expected-popularity" | "link" | "image" | "variant-image" | "price" | "currency" | "available" | "field" | "unused";

/** What a packed file holds, and how it came about. */
export type PackSummary = {
  info: Info;
  tables: Array<TableReport>;
  report: PackReport;
  /** `tables` and `report` as the command line prints them. */
  text: string;
};

/** What packing kept. */
export type PackReport = {
  /** The items that were left out because they look like e-mail addresses. */
  addresses: number;
  /** What there was, besides those. */
  source: Tally;
  /** What was chosen to fit the size; `null` where everything fitted. */
  cut: Tally | null;
  /** The ratings that mixing dropped, as their items had too few raters; `null` where nothing was mixed. */
  tooRare: number | null;
  /** The other ratings that mixing left out, so that nobody shows. */
  withheld: number;
  /** What the file holds. */
  packed: Tally;
  /** How many of its items have a list of what goes with them. */
  paired: number;
  /** How such a file does on the data's last orders; `null` for ratings, or too few or too many orders. */
  score: OrderScore | null;
};

/** How a file's lists did on orders that it was packed without, as nDCG@10. */
export type OrderScore = {
  /** How many orders were held out. Where the data has no orders, each is one person's history. */
  orders: number;
  /** For the rest of an order, from one of its items. */
  file: number;
  /** The same for a list of best sellers. */
  bestSellers: number;
};

/** How much a data set holds. */
export type Tally = {
  /** People. */
  users: number;
  /** Items in the catalogue, rated or not. */
  items: number;
  /** Ratings. */
  ratings: number;
};

/** The rows of one table that were read, kept and dropped. */
export type TableReport = {
  /** The file's name. */
  file: string;
  /** Rows, without the header and empty rows. */
  read: number;
  /** Rows that count. */
  kept: number;
  /** The other rows, by reason. */
  dropped: Array<Dropped>;
  /** What was taken for granted, such as the scale. */
  notes: Array<string>;
  /** What was ignored that the owner is likely to miss, such as a whole file. */
  warnings: Array<string>;
  /** Which column was taken for what. `null` for a curated list. */
  preview: TablePreview | null;
};

/** The rows that were dropped for one reason. */
export type Dropped = {
  /** Why. */
  reason: string;
  /** How many. */
  count: number;
  /** The lines of the first few, counted from 1 as an editor does. */
  lines: Array<number>;
};

/** A part of a long job. */
export type PackStage = "reading" | "tuning" | "cutting" | "mixing" | "writing" | "scoring";

/** Which items a list may hold, and how many. Ids that the catalogue lacks are passed over. */
export type RecommendOptions = Partial<{
  /** The length of the list: 10 by default. A longer list starts with the shorter one. */
  count: number;
  /** Items to leave out, such as those dismissed or seen. */
  exclude: Array<string>;
  /** Only these items, such as a watchlist. */
  only?: Array<string>;
  /** Only items with all of these genres, in any letter case. */
  genres: Array<string>;
  /** No item with any of these genres. */
  excludeGenres: Array<string>;
  /** Only items of this year or later. */
  fromYear?: number;
  /** Only items of this year or earlier. */
  toYear?: number;
  /** From -1 (crowd favourites) through 0 (the default) to 1 (hidden gems). For the default algorithm's lists only. */
  discovery: number;
  /** Only items that meet all of these. */
  conditions: Array<Condition>;
  /** Items that the list should be like, and that are left out of it. If the catalogue has none of them, it is empty. */
  like: Array<string>;
  /** The order of recommendations. With `like` or `discovery`, the first hundred of that list are what is sorted. */
  sort: Sort;
}>;

/** What `similar` takes beside the options of every list. */
export type Relation = Partial<{
  /** Alternatives, which is the default, or complements. */
  mode: Mode;
}>;

/** What `shelves` takes beside the options of every list. */
export type Saved = Partial<{
  /** Items that the visitor means to watch. They get a shelf of their own, and are on no other. */
  watchlist: Array<string>;
}>;

/** What `ask` takes beside the options of every list. */
export type Answers = Partial<{
  /** Items that the visitor has not seen. They are left out, and make their like less likely to be asked about. */
  unseen: Array<string>;
}>;

/** How a row or a stored entry names its item. Give whatever is known, and leave the rest empty. */
export type Mention = Partial<{
  /** Like `tt0133093`. */
  imdb: string;
  /** TMDB's number for a film. */
  tmdb: string;
  /** A film's address at Letterboxd: `boxd.it/2a1m` or `letterboxd.com/film/the-matrix`. */
  letterboxd: string;
  /** The name of the data set that `item` belongs to. */
  dataset: string;
  /** That data set's own id for the item. */
  item: string;
  /** For an item without a title, the `fingerprint` that its data had. */
  fingerprint: string;
  /** The title. */
  title: string;
  /** Another title for the same thing. */
  originalTitle: string;
  /** The year of release. */
  year: number | null;
  /** Whether it is a series, an episode or a game, which only an id can match. */
  tv: boolean;
  /** The ids of items that its writer has said it is not. */
  rejected: Array<string>;
}>;

/** What one row of a history says, in the file's own terms. It depends on no catalogue, so it can be stored and matched again later. Stored rows must stay readable: fields may be added, but never renamed or given a new meaning. */
export type SourceRow = Partial<{
  /** Whose row it is, in a table of several people. */
  user: string;
  /** The data's own id for the item. */
  item: string;
  /** Like `tt0133093`. */
  imdb: string;
  /** TMDB's number for a film. Series have numbers of their own, which are left out. */
  tmdb?: number;
  /** The film's address at Letterboxd, without its scheme. It tells two films of one title and year apart. */
  letterboxd: string;
  /** The title. */
  title: string;
  /** Another title for the same thing. */
  originalTitle: string;
  /** The year of release. */
  year?: number;
  /** Whether it is a series, an episode or a game, which only an IMDb id can match. */
  tv: boolean;
  /** The rating, as the file gives it. */
  rating?: number;
  /** The best rating on the file's scale. Left out where the rating is on the data's own scale. */
  outOf?: number;
  /** When it was rated, as the file writes it. */
  date: string;
  /** Where it goes if it has no rating. */
  list?: List;
}>;

/** What a history's file does not say for itself. */
export type HistoryOptions = Partial<{
  /** The best rating of a sheet or a Criticker export, such as 5, 10 or 100. */
  outOf?: number;
  /** What a list without ratings is. Without this, the file's name decides. */
  list?: List;
  /** Which column is which. Outside `roles`, names that the table lacks are passed over. */
  columns: Columns;
  /** Whose rows to read, of an account that several people share. */
  profile?: string;
  /** The file's encoding, such as `windows-1251`, where the one detected is wrong. */
  encoding?: string;
}>;

/** Columns that their names and cells do not settle: each by its name, or by its number from 1, as `3` or `#3`. */
export type Columns = Partial<{
  /** Who rated. */
  user?: string;
  /** What they rated. */
  item?: string;
  /** The rating. */
  rating?: string;
  /** When. Of a repeated pair, the latest counts. */
  time?: string;
  /** The item's id in the catalogue. */
  id?: string;
  /** The item's title in the catalogue or in a history. */
  title?: string;
  /** Any role for any column, such as `year=Jahr`, `unused=#3` or, in one file alone, `items.csv:title=Name`. */
  roles: Array<`${ColumnRole}=${string}` | `${string}:${ColumnRole}=${string}`>;
}>;

/** What the files do not say for themselves. */
export type DataOptions = Partial<{
  /** The lowest and the highest possible rating. Rows outside them are dropped. JavaScript also takes "1..10". */
  scale?: [number, number] | string;
  /** Takes every row as a like. */
  positiveOnly: boolean;
  /** Which column is which. */
  columns: Columns;
  /** The tables' encoding, such as `windows-1251`, where the one detected is wrong. */
  encoding?: string;
  /** Further columns of the catalogue to publish, by their names. */
  fields: Array<string>;
  /** Makes each item's link from its cells: `/products/{Handle}`. */
  linkPattern?: string;
  /** The same for its image. */
  imagePattern?: string;
  /** The prices' currency, as a code such as `EUR`, where the catalogue does not show it. */
  currency?: string;
  /** Takes a row of a later catalogue for an earlier item that has its IMDb id, or its title and year. */
  join: boolean;
  /** Says that a MovieLens set may be packed, although its terms forbid redistribution without permission. */
  permitted: boolean;
  /** Replaces the name. Browsers store ratings under it, so keep it the same when you pack again. */
  name?: string;
  /** Replaces what one item is called. */
  noun?: string;
  /** Replaces what several are called. */
  plural?: string;
  /** Replaces the line of credit. */
  credit?: string;
  /** Replaces the terms of use. */
  licence?: string;
}>;

/** How to pack. */
export type PublishOptions = Partial<{
  /** Keeps every history as it is. A history identifies its owner, so this is for data that is public already. */
  exact: boolean;
  /** The most bytes that the file may have. JavaScript also takes a text such as "2MB". */
  maxSize?: number | string;
  /** Leaves out the score on held-out orders, which takes about as long as packing itself. */
  unscored: boolean;
}>;
