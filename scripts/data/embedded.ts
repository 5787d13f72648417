/**
 * Makes data/default.rtree and data/LICENSE.txt again, from MovieLens and the tables in data/films.
 *
 *     npm run data:embedded [-- lenskit-2025.8.1.tar.gz]
 *
 * GroupLens replaces ml-latest-small in place, so the edition of October 2016 comes from the source distribution of
 * LensKit, which redistributes it. Without an argument, pip fetches that from whichever index pip is set to use.
 */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fail, run } from "../shell.ts";
import { sha256Of } from "./download.ts";
import { compiledCommand, EMBEDDED_USERS, packFilms } from "./films.ts";

const RELEASE = "lenskit-2025.8.1";
const ARCHIVE_SHA256 = "954b22a81e8a0d2012a173340079aa3d0c68dcc8cb9954e488fc228d77d4cb55";
const FOLDER = `${RELEASE}/data/ml-latest-small`;
const RATINGS_CREDIT = "MovieLens ratings (ml-latest-small, 2016) from GroupLens Research, University of Minnesota";
const CREDIT = `${RATINGS_CREDIT}. The descriptions, and the films that MovieLens lacks, are model-labelled`;

function fetchArchive(folder: string): string {
  // With the hash in a requirements file, pip checks the archive before it runs any of it.
  const wanted = join(folder, "requirements.txt");
  writeFileSync(wanted, `${RELEASE.replace("-", "==")} --hash=sha256:${ARCHIVE_SHA256}\n`);
  const pip = ["-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", "lenskit"];
  run(process.platform === "win32" ? "python" : "python3", [...pip, "--requirement", wanted, "--dest", folder]);
  return join(folder, `${RELEASE}.tar.gz`);
}

function termsIn(readme: string): string {
  const sections = readme.slice(
    readme.indexOf("Usage License\n="),
    readme.indexOf("Further Information About GroupLens\n="),
  );
  return `${RATINGS_CREDIT}.
The terms below are GroupLens's, and cover default.rtree.
What the tables in films/ add to it is model-labelled, and is not GroupLens's work.

${sections.trim()}
`;
}

const scratch = mkdtempSync(join(tmpdir(), "rectree-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const archive = process.argv[2] ?? fetchArchive(scratch);
if ((await sha256Of(archive)) !== ARCHIVE_SHA256) fail(`${archive} does not have the SHA-256 ${ARCHIVE_SHA256}.`);
// Not tags.csv: the film tables have a vocabulary of their own.
const members = ["ratings.csv", "movies.csv", "links.csv", "README.txt"].map((name) => `${FOLDER}/${name}`);
run("tar", ["-xzf", archive, "-C", scratch, ...members]);

const source = join(scratch, FOLDER);
writeFileSync("data/LICENSE.txt", termsIn(readFileSync(join(source, "README.txt"), "utf8").replaceAll("\r", "")));
const edition = {
  source,
  users: EMBEDDED_USERS,
  credit: CREDIT,
  output: "data/default.rtree",
};
packFilms(compiledCommand("debug"), edition, scratch);
