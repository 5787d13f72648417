/** Which data file a build puts in the site. */
import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { fail } from "./shell.ts";

/** Where `npm run data` keeps its downloads and its result. */
export const CURRENT_FOLDER = ".data";
export const CURRENT_FILE = "films.rtree";

/** The file that `RECTREE_DATA` names. */
export function chosenData(): string | undefined {
  const path = process.env.RECTREE_DATA || undefined;
  return path && !existsSync(path) ? fail(`RECTREE_DATA names ${path}, and there is no such file.`) : path;
}

/** That, or else the result of `npm run data`. */
export function newestData(): string | undefined {
  return chosenData() ?? [join(CURRENT_FOLDER, CURRENT_FILE)].find(existsSync);
}

/** Puts `path` in the place of the embedded films in the built site, and says which data the site has. */
export function placeData(site: string, path: string | undefined): void {
  if (path) copyFileSync(path, join(site, "default.rtree"));
  const embedded = "The site has the embedded films, whose ratings end in 2016. For current data, run: npm run data";
  console.error(path ? `The site has the data in ${path}.` : embedded);
}
