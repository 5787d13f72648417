/**
 * Measures `npm run data` on Linux, against local servers, with a large MovieLens folder standing in for MovieLens 32M.
 *
 *     npx tsx tests/data/large.ts FOLDER SCRATCH target/release/rectree
 *
 * What the folder lacks is made up at a like size: times, tags, and Wikidata's casts, lengths and languages.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { movieLensZip, sha256, startFileServer, startSparqlServer } from "./servers.ts";

const [source, scratch, rectree] = process.argv.slice(2);
const read = (name) => readFileSync(join(source, name), "latin1");
const rowsOf = (text) => text.trim().split(/\r?\n/).slice(1);

let state = 1;
/** Below `limit`, and the lower the likelier. */
function skewed(limit: number): number {
  state = (state * 48271) % 2147483647;
  return Math.floor(limit * (state / 2147483647) ** 3);
}

function standInZip(): Promise<Buffer> {
  const [ratings, tags] = [["userId,movieId,rating,timestamp"], ["userId,movieId,tag,timestamp"]];
  for (const [at, row] of rowsOf(read("ratings.csv")).entries()) {
    const [user, film, rating, time = 1e9 + skewed(6e8)] = row.split(",");
    ratings.push(`${user},${film},${rating},${time}`);
    if (at % 16 === 0) tags.push(`${user},${film},tag ${skewed(2000)},${time}`);
  }
  return movieLensZip({
    "README.txt": readFileSync("data/LICENSE.txt"),
    "links.csv": read("links.csv"),
    "movies.csv": read("movies.csv"),
    "ratings.csv": ratings.join("\n"),
    "tags.csv": tags.join("\n"),
  });
}

function standInWikidata(): string {
  const known = readFileSync(new URL("wikidata.ttl", import.meta.url), "utf8");
  const casts = rowsOf(readFileSync("data/films/rated-from-1999.tsv", "utf8")).map((row) => row.split("\t")[5]);
  const words = casts.join(" ").split(/[| ]+/);
  const people = Array.from({ length: 60_000 }, (_, at) => {
    const name = JSON.stringify(`${words[(2 * at) % words.length]} ${words[(14 * at + 1) % words.length]}`);
    return `wd:A${at} rdfs:label ${name}@en ; wikibase:sitelinks ${skewed(100)} .`;
  });
  const ids = rowsOf(read("links.csv")).map((row) => `tt${row.split(",")[1].padStart(7, "0")}`);
  const films = ids
    .filter((id) => !known.includes(id))
    .map((id) => {
      const cast = Array.from({ length: 6 }, () => `wd:A${skewed(people.length)}`).join(", ");
      const length = `wikibase:quantityAmount ${80 + skewed(90)} ; wikibase:quantityUnit wd:Q7727`;
      return `wd:${id} wdt:P345 "${id}" ; wdt:P161 ${cast} ; wdt:P364 wd:English ; p:P2047 [ a wikibase:BestRank ; psv:P2047 [ ${length} ] ] .`;
    });
  return [known, ...people, ...films].join("\n");
}

/** The resident memory of a process and all that it has started, in kB. */
function memoryOf(pid): number {
  try {
    const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return children.reduce((sum, child) => sum + memoryOf(child), own);
  } catch {
    return 0;
  }
}

const processorSeconds = () => process.cpuUsage().user / 1e6 + process.cpuUsage().system / 1e6;

async function measure(label: string, args: string[]): Promise<void> {
  const command = [process.execPath, "--import", "tsx", "scripts/data/current.ts", ...args];
  const format = `== ${label}: %e s, %U + %S s of processor, %M kB in the largest process`;
  const child = spawn("/usr/bin/time", ["-f", format, ...command], { stdio: "inherit" });
  let peak = 0;
  const start = processorSeconds();
  const timer = setInterval(() => {
    peak = Math.max(peak, memoryOf(child.pid));
  }, 50);
  const [code] = await once(child, "exit");
  clearInterval(timer);
  console.error(
    `== ${peak} kB in all its processes; the servers used ${(processorSeconds() - start).toFixed(1)} s of processor`,
  );
  process.exitCode ||= code;
}

mkdirSync(scratch, { recursive: true });
const [zipPath, folder] = [join(scratch, "stand-in.zip"), join(scratch, "data")];
if (!existsSync(zipPath)) writeFileSync(zipPath, await standInZip());
const zip = readFileSync(zipPath);
const [groupLens, wikidata] = [await startFileServer(zip), await startSparqlServer(standInWikidata())];
const services = ["--movielens", groupLens.url, "--sha256", sha256(zip), "--wikidata", wikidata.url];
const args = [...services, "--folder", folder, "--rectree", rectree, "--contact", "a local test"];

rmSync(folder, { recursive: true, force: true });
await measure("the first run", args);
await measure("once downloaded", args);
for (const server of [groupLens, wikidata]) server.close();
