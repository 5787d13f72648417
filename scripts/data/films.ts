/** Packing MovieLens with the project's film tables, which the embedded file and the current one share. */
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { attempt, output as printed, run } from "../shell.ts";

/** Those about MovieLens's films come first, so that an added film is not taken for one of them. */
const FILM_TABLES = ["rated-to-1998", "rated-from-1999", "added-to-2015", "added-2016-2020", "added-from-2021"];
/** The tables' levels of fame count raters among the users of the embedded ratings. */
export const EMBEDDED_USERS = 671;
/** Browsers store ratings under the data's name, so every edition of the default films keeps the first one's. */
const NAME = "ml-latest-small";

export interface Edition {
  /** A MovieLens folder. */
  source: string;
  /** Its number of users. */
  users: number;
  /** Catalogues to lay between MovieLens's and the film tables, and over them all. */
  under?: string[];
  over?: string[];
  credit: string;
  output: string;
  /** Further flags for `rectree pack`. */
  flags?: string[];
}

export const ratersAmong = (users: number, fame: number): number => Math.ceil((fame * users) / EMBEDDED_USERS);

/** A copy of a film table in `folder`, whose levels of fame are numbers of raters among `users`. */
function scaledTable(name: string, users: number, folder: string): string {
  const lines = readFileSync(`data/films/${name}.tsv`, "utf8").split(/\r?\n/);
  const [header = [], ...rows] = lines.map((line) => line.split("\t"));
  const column = header.indexOf("expected popularity");
  for (const row of rows) if (row[column]) row[column] = String(ratersAmong(users, Number(row[column])));
  const path = join(folder, `${name}.tsv`);
  writeFileSync(path, [header, ...rows].map((row) => row.join("\t")).join("\n"));
  return path;
}

/**
 * What keeps every embedded film in a later edition, since visitors may have rated it. `tables` has a catalogue of those that
 * MovieLens has since dropped or renumbered, if there are any, and `flags` keep them all through the cut to a size.
 */
export function carriedOver(
  rectree: string,
  isLinked: (id: string) => boolean,
  scratch: string,
): { tables: string[]; flags: string[] } {
  const catalogue = printed(rectree, ["unpack", "data/default.rtree", "--catalogue"]);
  if (catalogue === null) throw new Error("data/default.rtree could not be read");
  const [header, ...rows] = catalogue.split(/\r?\n/);
  const idOf = (row: string) => row.slice(0, row.indexOf(","));
  // The others are added by the film tables.
  const dropped = rows.filter((row) => /^\d+,/.test(row) && !isLinked(idOf(row)));
  const [table, ids] = [join(scratch, "dropped.csv"), join(scratch, "embedded-ids.txt")];
  writeFileSync(table, [header, ...dropped].join("\n"));
  writeFileSync(ids, rows.map(idOf).join("\n"));
  return { tables: dropped.length > 0 ? [table] : [], flags: ["--keep", ids] };
}

/** Compiles the command line, and gives its path. */
export function compiledCommand(profile: "debug" | "release"): string {
  run("cargo", ["build", ...(profile === "release" ? ["--release"] : []), "--bin", "rectree"]);
  return resolve(process.env.CARGO_TARGET_DIR ?? "target", profile, "rectree");
}

/** Packs by the command at `rectree`, with working files in `scratch`. A failure leaves the output as it was. */
export function packFilms(rectree: string, edition: Edition, scratch: string): void {
  const { source, users, under = [], over = [], credit, output, flags = [] } = edition;
  const own = FILM_TABLES.map((name) => scaledTable(name, users, scratch));
  const items = [join(source, "movies.csv"), ...under, ...own, ...over].flatMap((table) => ["--items", table]);
  const about = ["--name", NAME, "--credit", credit];
  if (!attempt(rectree, ["pack", source, "--exact", ...items, ...about, ...flags, "--output", output])) {
    throw new Error("the films could not be packed");
  }
}
