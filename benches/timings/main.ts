/**
 * Times every feature through every interface that has it, and prints Markdown.
 * Usage: npm run bench:timings -- SMALL [LARGER...] [--only crate,command,api,browser,algorithms]
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumPath } from "../../scripts/browser.ts";
import { build } from "../../scripts/build.ts";
import { fail, run } from "../../scripts/shell.ts";
import { timeApi } from "./api.ts";
import { timeBrowser } from "./browser.ts";
import { timeBatches, timeCommands } from "./command.ts";
import { favourites, makePlan, type Plan } from "./plan.ts";
import { FEATURES, markdown } from "./table.ts";

/** The other algorithms run on so many of the first inputs, as some take minutes on ten million ratings. */
const ALGORITHM_INPUTS = 2;

type Columns = Record<string, Record<string, number>[]>;

const { positionals, values } = parseArgs({ allowPositionals: true, options: { only: { type: "string" } } });
const sources = positionals.map((path) => resolve(process.env.INIT_CWD ?? ".", path));
const largest = sources.at(-1) ?? fail("Give MovieLens folders, the smallest first.");
const wants = (part: string): boolean => values.only?.split(",").includes(part) ?? true;

function inCrate<Result>(part: string, { folder }: Plan): Result {
  const args = ["bench", "--quiet", "--bench", "timings", "--", part, folder];
  return JSON.parse(execFileSync("cargo", args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }));
}

function add(columns: Columns, figures: Record<string, Record<string, number>>): void {
  for (const [heading, ofInput] of Object.entries(figures)) columns[heading] = [...(columns[heading] ?? []), ofInput];
}

run("cargo", ["build", "--release", "--bin", "rectree", "--bench", "timings"]);
if (wants("api") || wants("browser")) await build();
const scratch = mkdtempSync(resolve(tmpdir(), "rectree-timings-"));
const browser = await chromium.launch({ executablePath: chromiumPath(), args: ["--disable-gpu"] });
const [features, algorithms]: [Columns, Columns] = [{}, {}];
try {
  const films = favourites(scratch, largest, 50_000);
  for (const [at, source] of sources.entries()) {
    console.error(`Timing ${source}`);
    const plan = makePlan(scratch, source, films);
    if (wants("crate")) add(features, { Crate: inCrate("features", plan) });
    if (wants("command")) add(features, { "Command line": await timeCommands(plan) });
    if (wants("api")) add(features, { JavaScript: await timeApi(plan) });
    if (wants("browser")) {
      const [Page, Widget] = await timeBrowser(browser, plan);
      add(features, { Page, Widget });
    }
    if (wants("algorithms") && at < ALGORITHM_INPUTS) {
      const [Fit, short, long] = inCrate<[Record<string, number>, Record<string, number>, Record<string, number>]>(
        "algorithms",
        plan,
      );
      const batches = await timeBatches(plan, Object.keys(Fit));
      add(algorithms, { Fit, "List, 20 ratings": short, "2,000 ratings": long, "Command line, 600 lists": batches });
    }
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

const names = Object.keys(algorithms.Fit?.[0] ?? {});
const heading = (count: number): string =>
  `\nMilliseconds for ${sources
    .slice(0, count)
    .map((path) => basename(path))
    .join(" / ")}:\n\n`;
if (Object.keys(features).length > 0) console.log(heading(sources.length) + markdown(FEATURES, features));
if (names.length > 0) {
  const rows = Object.fromEntries(names.map((name) => [name, `\`${name}\``]));
  console.log(heading(ALGORITHM_INPUTS) + markdown(rows, algorithms));
}
