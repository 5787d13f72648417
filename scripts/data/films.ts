/** Packing MovieLens with the project's film tables, which the embedded file and the current one share. */
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { attempt, run } from "../shell.ts";

/** Those about MovieLens's films come first, so that an added film is not taken for one of them. */
const FILM_TABLES = ["rated-to-1998", "rated-from-1999", "added-to-2015", "added-2016-2020", "added-from-2021"];
/** The tables' levels of fame count raters among the users of the embedded ratings. */
export const EMBEDDED_USERS = 671;
/** Browsers store ratings under the data's name, so every edition of the default films keeps the first one's. */
const NAME = "ml-latest-small";

export interface Edition {
  /** A MovieLens folder or zip. */
  source: string;
  /** Its movies.csv. */
  catalogue: string;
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

/** Compiles the command line, and gives its path. */
export function compiledCommand(profile: "debug" | "release"): string {
  run("cargo", ["build", ...(profile === "release" ? ["--release"] : []), "--bin", "rectree"]);
  return resolve(process.env.CARGO_TARGET_DIR ?? "target", profile, "rectree");
}

/** Packs by the command at `rectree`, with working files in `scratch`. A failure leaves the output as it was. */
export function packFilms(rectree: string, edition: Edition, scratch: string): void {
  const { source, catalogue, users, under = [], over = [], credit, output, flags = [] } = edition;
  const own = FILM_TABLES.map((name) => scaledTable(name, users, scratch));
  const items = [catalogue, ...under, ...own, ...over].flatMap((table) => ["--items", table]);
  const about = ["--name", NAME, "--credit", credit];
  if (!attempt(rectree, ["pack", source, "--exact", ...items, ...about, ...flags, "--output", output])) {
    throw new Error("the films could not be packed");
  }
}
