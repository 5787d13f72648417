/** `npx rectree pack`: flags in, a file out. The work is the package's own `pack`. */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { pack } from "../engine/node.ts";
import type { FileRoles, PackOptions, PackProgress } from "../engine/types.ts";
import { type Arguments, take, UsageError } from "./arguments.ts";
import { isFile, isSameFile, readFile, readFileOrFolder, replaceFile } from "./files.ts";

const camelCase = (key: string): string => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

function showProgress(progress?: PackProgress): void {
  const text = progress ? `${progress.stage} ${Math.round(100 * progress.share)}%` : "";
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/** Packs `source` as `flags` say, and reports how it went. `output` must not be among the inputs. */
export async function packed(source: string, { flags }: Arguments, output: string): Promise<Uint8Array> {
  const inputs = [source, ...[...flags].flatMap(([flag, values]) => (flag.isFile ? values : []))];
  const clash = inputs.find((input) => isSameFile(input, output));
  if (clash) throw new Error(`${clash} is both an input and the output: write to another file`);

  const files: FileRoles & Record<string, unknown> = { ratings: readFileOrFolder(source) };
  const columns: Record<string, unknown> = {};
  const options: PackOptions & Record<string, unknown> = { columns, onProgress: showProgress };
  for (const [{ key, kind, isFile }, texts] of flags) {
    const values = isFile ? texts.map(readFile) : texts;
    const value = kind === "switch" || (kind === "list" ? values : values[0]);
    if (isFile) files[key] = value;
    else if (key.endsWith("_column") || key === "roles") columns[key.replace(/_column$/, "")] = value;
    else options[camelCase(key)] = value;
  }
  const { bytes, text } = await pack(files, options).finally(showProgress);
  console.error(text);
  return bytes;
}

export async function packCommand(args: Arguments): Promise<void> {
  const [[source, extra], [output] = []] = [args.positionals, take(args, "output")];
  if (source === undefined || extra !== undefined) throw new UsageError("give one table of ratings, folder or zip");
  if (output === undefined) throw new UsageError("say which file to write, such as -o books.rtree");
  if (!existsSync(dirname(output)))
    throw new Error(`${output} cannot be written: there is no folder ${dirname(output)}`);
  if (existsSync(output) && !(isFile(output) && output.endsWith(".rtree"))) {
    throw new Error(`${output} is there already, and is not a .rtree file: give a name that ends in .rtree`);
  }
  const bytes = await packed(source, args, output);
  replaceFile(output, bytes);
  console.error(`wrote ${output}: ${bytes.length} bytes`);
}
