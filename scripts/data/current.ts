/** `npm run data`: MovieLens 32M, Wikidata's facts and the project's film tables, as one current file. */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../../www/engine/error.ts";
import { fail, output } from "../shell.ts";
import { CURRENT_FILE, CURRENT_FOLDER } from "../site-data.ts";
import { requireRust } from "../toolchain.ts";
import { download } from "./download.ts";
import { carriedOver, compiledCommand, packFilms, ratersAmong } from "./films.ts";
import { type Client, PATIENCE } from "./http.ts";
import { type Survey, unpack } from "./movielens.ts";
import { askWikidata } from "./wikidata.ts";
import { wikidataTables } from "./wikidata-tables.ts";

const HELP = `Usage: npm run data -- [OPTIONS]

  --max-size SIZE   The most that the file may have [default: 3MB]
  --contact TEXT    Your site or e-mail address, which Wikidata asks of every client
  --no-wikidata     Pack MovieLens and the project's film tables alone
  --movielens URL   A mirror of ml-32m.zip, or with --sha256 another MovieLens zip
  --sha256 HEX      That zip's checksum
  --wikidata URL    Another SPARQL service with Wikidata's data
  --folder FOLDER   Where the downloads and the result go [default: ${CURRENT_FOLDER}]
  --rectree PATH    A compiled command line to use, in place of compiling one`;

const OPTIONS = {
  "max-size": { type: "string", default: "3MB" },
  contact: { type: "string" },
  "no-wikidata": { type: "boolean" },
  movielens: { type: "string", default: "https://files.grouplens.org/datasets/movielens/ml-32m.zip" },
  sha256: { type: "string", default: "e4a68655d7386b8f95f2f2424b2ff975dfdd15ffd59e0d864a14dca43e99d6ee" },
  wikidata: { type: "string", default: "https://query.wikidata.org/sparql" },
  folder: { type: "string", default: CURRENT_FOLDER },
  rectree: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

/** Wikidata is asked about so many of the most rated films, which is more than 3 MB have room for. */
const FILMS_ASKED = 25_000;

/** The checkout's own page, if it is on GitHub, without any password that its address holds. */
function repositoryPage(): string | undefined {
  const path = /github\.com[:/]([\w.-]+\/[\w.-]+?)(\.git)?$/.exec(
    output("git", ["remote", "get-url", "origin"]) ?? "",
  )?.[1];
  return path && `https://github.com/${path}`;
}

function clientFor(options: Options): Client {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  const contact = options.contact ?? repositoryPage();
  if (!contact && !options["no-wikidata"]) {
    console.error(
      "Wikidata may refuse a client that gives no contact. If it does, add: -- --contact YOUR-SITE-OR-ADDRESS",
    );
  }
  const userAgent = `RecTreeDataBot/${version} (${encodeURI(contact ?? "a film catalogue's build script")})`;
  return { ...PATIENCE, userAgent: userAgent.replaceAll("%20", " "), say: console.error };
}

/** The paths of Wikidata's two catalogues, if there are any facts, and a warning if they are not all there or fresh. */
async function fromWikidata(client: Client, { wikidata: url, folder }: Options, { films, users }: Survey) {
  console.error(`Asking ${url} about the films`);
  const ids = [...films.values()];
  const known = await askWikidata(client, { url, path: join(folder, "wikidata.jsonl") }, ids.slice(0, FILMS_ASKED));
  const tables = wikidataTables(known, new Set(ids), (fame) => ratersAmong(users, fame));
  const written = (part: "under" | "over") => {
    const path = join(folder, "tables", `wikidata-${part}.csv`);
    if (tables) writeFileSync(path, tables[part]);
    return tables ? [path] : [];
  };
  const outcome = tables ? `only with its earlier answers, about ${known.facts.size} films` : "without it";
  const warning = known.failure && `Wikidata failed (${known.failure}), so the file is packed ${outcome}.`;
  return { under: written("under"), over: written("over"), warning };
}

async function main(options: Options): Promise<void> {
  const { folder, movielens } = options;
  if (!options.rectree) requireRust();
  const rectree = options.rectree ?? compiledCommand("release");
  const client = clientFor(options);
  const [zip, source, scratch] = [join(folder, "movielens.zip"), join(folder, "movielens"), join(folder, "tables")];
  mkdirSync(scratch, { recursive: true });

  await download(client, movielens, options.sha256.toLowerCase(), zip).catch((error) => {
    throw new Error(`${movielens} could not be downloaded: ${messageOf(error)}`);
  });
  process.on("exit", () => rmSync(source, { recursive: true, force: true }));
  const found = await unpack(zip, source);
  const {
    under = [],
    over = [],
    warning = "",
  } = options["no-wikidata"] ? {} : await fromWikidata(client, options, found);

  const credit = [
    "MovieLens ratings and tags from GroupLens Research, University of Minnesota",
    ...(under.length > 0 ? ["Facts and recent films from Wikidata (CC0)"] : []),
    "The summaries, and some other details and films, are model-labelled",
  ].join(". ");
  const embedded = carriedOver(rectree, (id) => found.films.has(id), scratch);
  // Nobody rates a film twice in MovieLens, so the times would only take memory.
  const flags = [
    "--join",
    "--role",
    "ratings.csv:unused=timestamp",
    "--max-size",
    options["max-size"],
    ...embedded.flags,
  ];
  const edition = { source, users: found.users, under: [...embedded.tables, ...under], over, credit, flags };
  packFilms(rectree, { ...edition, output: join(folder, CURRENT_FILE) }, scratch);
  if (warning) console.error(`${process.env.GITHUB_ACTIONS ? "::warning::" : ""}${warning} Run this again later.`);
  if (folder === CURRENT_FOLDER)
    console.error("npm start and npm run build now use it. Its terms allow no commercial use.");
}

function readOptions(): Options {
  try {
    return parseArgs({ options: OPTIONS }).values;
  } catch (error) {
    return fail(`${messageOf(error)}\n\n${HELP}`);
  }
}

const options = readOptions();
if (options.help) console.log(HELP);
else {
  await main(options).catch((error) => {
    const hasFile = existsSync(join(options.folder, CURRENT_FILE));
    fail(`Failed: ${messageOf(error)}.${hasFile ? " The last good file is as it was." : ""} Run this again to resume.`);
  });
}
