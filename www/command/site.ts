/** `npx rectree site`: the package's ready-built site with an owner's data, as a folder to upload. */
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { load } from "../engine/node.ts";
import { type Arguments, take, UsageError } from "./arguments.ts";
import { isFile, isSameFile, readFile, replaceFile } from "./files.ts";
import { packed } from "./pack.ts";

export const SITE_HELP = `Make a folder that any static host can serve: the page, the widget and your data

Usage: rectree site [SOURCE] [OPTIONS] --output <FOLDER>

Arguments:
  [SOURCE]  A .rtree file, which is used as it is, or anything that \`rectree pack\` takes
            [default: the built-in films, which are for non-commercial use only]

Options:
  -o, --output <FOLDER>  A new or empty folder, or one that this command has written before
  Every option of \`rectree pack\` serves here too.

Examples:
  rectree site orders.csv --items products.csv --noun product -o recommender
  rectree site books.rtree -o recommender`;

const DATA = "default.rtree";
/** Every built site has this list of its files. */
const RELEASE = "release.json";

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => isFile(join(folder, path)));

/** The hashed files of an earlier site in `folder`. Throws if the folder holds something else, which could be lost. */
function earlierAssets(folder: string): string[] {
  if (isFile(folder)) throw new Error(`${folder} is a file: give a folder`);
  if (!existsSync(folder) || readdirSync(folder).every((name) => name.startsWith("."))) return [];
  try {
    const paths: string[] = JSON.parse(readFileSync(join(folder, RELEASE), "utf8"));
    // The list leaves out the packing page's files, which visitors do not need.
    const isOurs = (path: string) => paths.includes(path) || /\bpack\w*(-\w+)*-[\w-]{8}\.(js|css|wasm)$/.test(path);
    const assets = filesIn(folder).filter((path) => path.startsWith("assets/") && isOurs(path));
    if (paths.includes(DATA)) return assets;
  } catch {
    // Without a list that can be read, it is not a site of ours.
  }
  throw new Error(`${folder} holds other files, which could be overwritten: give a new or empty folder`);
}

/** `built` is the package's own site. */
export async function siteCommand(args: Arguments, built: string): Promise<void> {
  const [[source, extra], [output] = []] = [args.positionals, take(args, "output")];
  if (extra !== undefined) throw new UsageError("give one .rtree file, table of ratings, folder or zip");
  if (output === undefined) throw new UsageError("say which folder to write, such as -o recommender");
  if (source === undefined && args.flags.size > 0)
    throw new UsageError("give the table of ratings that the options are for");
  if (isSameFile(output, built)) throw new Error(`${output} is the package's own site: give another folder`);
  const stale = earlierAssets(output);
  if (source === undefined && existsSync(join(output, DATA))) {
    throw new UsageError(`${output} has data already: to keep it, give ${join(output, DATA)} as the source`);
  }

  const path = source ?? join(built, DATA);
  const isReady = path.endsWith(".rtree") && args.flags.size === 0;
  const data = isReady ? readFile(path).bytes : await packed(path, args, join(output, DATA));
  const engine = await load({ data });
  engine.close();

  // The list goes first, so that a folder which a failure has left half written is still known as ours.
  const paths = [RELEASE, ...filesIn(built).filter((path) => path !== DATA)];
  for (const path of stale) rmSync(join(output, path), { force: true });
  for (const path of paths) {
    mkdirSync(dirname(join(output, path)), { recursive: true });
    copyFileSync(join(built, path), join(output, path));
  }
  replaceFile(join(output, DATA), data);

  const { items, plural, credit, licence } = engine.info;
  console.error(`wrote ${output}, with ${items} ${plural}${credit && `. ${credit}`}`);
  if (/commercial/i.test(licence)) console.error("the data's terms restrict commercial use: read them under About");
  console.error(
    "upload the folder to any static host, then open its embed.html for the lines to paste into your pages",
  );
}
