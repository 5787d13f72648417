/** `npx rectree`: what a site's owner needs of the command line, without Rust. */
import { fileURLToPath } from "node:url";
import { messageOf } from "../engine/error.ts";
import { readArguments, take, UsageError } from "./arguments.ts";
import { PACK_HELP } from "./generated.ts";
import { packCommand } from "./pack.ts";
import { SITE_HELP, siteCommand } from "./site.ts";

const HELP = `Usage: rectree <COMMAND>

Commands:
  pack  Make a .rtree file, which a site can publish, from a table of ratings
  site  Make a folder that any static host can serve: the page, the widget and your data

Add --help to a command for its options. The other commands, such as recommend and evaluate,
are in the Rust program of the same name.`;

/** The site lies beside this module in the package. */
const SITE = "./site/";

async function main([name, ...rest]: string[]): Promise<void> {
  if (name === "help" && rest[0]) return main([rest[0], "--help"]);
  if (name === "--help" || name === "-h" || name === "help") return console.log(HELP);
  if (name !== "pack" && name !== "site") {
    throw new UsageError(`${name ? `there is no command ${name} here` : "give a command"}\n\n${HELP}`);
  }
  const args = readArguments(rest);
  if (take(args, "help")) return console.log(name === "pack" ? PACK_HELP.join("\n") : SITE_HELP);
  await (name === "pack" ? packCommand(args) : siteCommand(args, fileURLToPath(new URL(SITE, import.meta.url))));
}

/** An error's message, with the API's names for options as flags. */
function worded(error: unknown): string {
  const flag = (_: string, name: string) => `--${name.replace(/ |(?=[A-Z])/g, "-").toLowerCase()}`;
  return messageOf(error)
    .replace(/the “([a-z ]+)” option/g, flag)
    .replace(/^the option "(\w+)"/, flag);
}

await main(process.argv.slice(2)).catch((error: { code?: string }) => {
  console.error(`error: ${worded(error).replace(/[^\P{Cc}\n]/gu, " ")}`);
  if (error.code === "crashed") console.error("Memory most likely ran out. The Rust program packs larger tables.");
  process.exitCode = error instanceof UsageError || error.code === "bad-option" ? 2 : 1;
});
