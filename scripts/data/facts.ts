/** What Wikidata's answers say of each film, in the catalogue's terms. */
import { LABEL, PROPERTIES, SITELINKS, WDT } from "./queries.ts";

/** One row of SPARQL's results in JSON. */
export type Row = Record<string, { type: string; value: string; "xml:lang"?: string } | undefined>;

export interface Facts {
  /** The English title first, where there is one. */
  titles: string[];
  /** Each day of release, as `2024-05-21`, from the earliest. */
  released: string[];
  directors: string[];
  /** The best-known actors: Wikidata does not say which ones lead. */
  cast: string[];
  /** One for each cut, from the shortest. */
  minutes: number[];
  /** From the most widely known. */
  languages: string[];
  genres: string[];
  tmdb: string;
  sitelinks: number;
}

const LEADS = 4;
/** By the units' ids: minutes and seconds. */
const MINUTES_IN: Record<string, number> = { Q7727: 1, Q11574: 1 / 60 };

/** MovieLens's genres, by words in the names of Wikidata's genres and classes. */
const GENRES = Object.entries({
  Action: /\baction\b(?<!live.action)|superhero|martial arts/,
  Adventure: /adventure/,
  Animation: /animat|anime/,
  Children: /children|family film/,
  Comedy: /comedy|parody|satir/,
  Crime: /crime|gangster|heist/,
  Documentary: /documentary/,
  Drama: /drama|biographical/,
  Fantasy: /fantasy/,
  "Film-Noir": /film noir/,
  Horror: /horror|slasher|zombie/,
  Musical: /musical/,
  Mystery: /mystery|detective/,
  Romance: /roman(ce|tic)/,
  "Sci-Fi": /science fiction|dystopian/,
  Thriller: /thriller|suspense/,
  War: /\bwar\b/,
  Western: /western/,
});

/** Varieties go by the name that people ask for, and what is no one language goes by none. */
const LANGUAGES: [RegExp, string][] = [
  [/^.* (English|Spanish|Portuguese|French|German|Arabic|Greek)$/, "$1"],
  [/^(.*Mandarin.*|Standard Chinese|Putonghua)$/, "Mandarin"],
  [/^.*(Cantonese|Yue).*$/, "Cantonese"],
  [/^(Chinese|[a-z].*)$/, ""],
];

/** Text that anyone may have typed, without the marks that would break a list or a line. */
const tidied = (text = ""): string => text.replace(/[|\p{Cc}\s]+/gu, " ").trim();
const distinct = <Value>(values: Value[]): Value[] => [...new Set(values)].filter(Boolean);

export function groupedBy(rows: Row[], variable: string): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const key = row[variable]?.value ?? "";
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return groups;
}

function factsOf(statements: Row[], lengths: Row[]): Facts {
  const byProperty = groupedBy(statements, "property");
  const rowsOf = (key: keyof typeof PROPERTIES) => byProperty.get(WDT + PROPERTIES[key]) ?? [];
  // An "unknown value" is a blank node or an address, and never a literal.
  const literals = (rows: Row[]) => rows.flatMap(({ value }) => (value?.type === "literal" ? tidied(value.value) : []));
  const names = (rows: Row[]) => {
    const named = rows.map(
      (row) => [tidied((row.english ?? row.shared)?.value), Number(row.sitelinks?.value ?? 0)] as const,
    );
    return distinct(named.sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([name]) => name));
  };
  const labelled = (code: string) => (byProperty.get(LABEL) ?? []).filter(({ value }) => value?.["xml:lang"] === code);
  const inMinutes = ({ amount, unit }: Row) =>
    Number(amount?.value) * (MINUTES_IN[unit?.value.split("/").at(-1) ?? ""] ?? 0);
  const usual = (language: string) =>
    LANGUAGES.reduce((name, [variety, plain]) => name.replace(variety, plain), language);
  const kinds = names([...rowsOf("genre"), ...rowsOf("kind")])
    .join("|")
    .toLowerCase();
  const genres = GENRES.filter(([, words]) => words.test(kinds)).map(([genre]) => genre);
  const days = literals(rowsOf("released")).flatMap((time) => /^\d{4}-\d\d-\d\d/.exec(time) ?? []);
  const actors = rowsOf(genres.includes("Animation") && rowsOf("voices").length > 0 ? "voices" : "cast");
  return {
    titles: distinct([
      ...literals([...labelled("en"), ...labelled("mul")]),
      ...literals(rowsOf("originalTitle")).sort(),
    ]),
    released: distinct(days).sort(),
    directors: names(rowsOf("director")),
    cast: names(actors).slice(0, LEADS),
    minutes: distinct(lengths.map((row) => Math.round(inMinutes(row)))).sort((a, b) => a - b),
    languages: distinct(names(rowsOf("language")).map(usual)),
    genres,
    tmdb: literals(rowsOf("tmdb")).sort()[0] ?? "",
    sitelinks: Number(literals(byProperty.get(SITELINKS) ?? [])[0] ?? 0),
  };
}

/** By IMDb id. Where several of Wikidata's items claim one id, the best known is taken for the film. */
export function factsIn(statements: Row[], lengths: Row[]): Map<string, Facts> {
  const lengthsByFilm = groupedBy(lengths, "film");
  const facts = new Map<string, Facts>();
  for (const [imdb, rows] of groupedBy(statements, "imdb")) {
    for (const [film, own] of groupedBy(rows, "film")) {
      const found = factsOf(own, lengthsByFilm.get(film) ?? []);
      if (found.sitelinks > (facts.get(imdb)?.sitelinks ?? -1)) facts.set(imdb, found);
    }
  }
  return facts;
}
