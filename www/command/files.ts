/** The files that a command reads and writes. */
import {
  type BigIntStats,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { messageOf } from "../engine/error.ts";
import type { NamedFile, NamedFolder } from "../engine/types.ts";

const stat = (path: string): BigIntStats | undefined => statSync(path, { bigint: true, throwIfNoEntry: false });

export const isFile = (path: string): boolean => stat(path)?.isFile() ?? false;

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [stat(a), stat(b)];
  return first !== undefined && first.dev === second?.dev && first.ino === second.ino;
}

/** A file, or standard input for `-`. */
export function readFile(path: string): NamedFile & { bytes: Uint8Array } {
  try {
    return path === "-"
      ? { name: "standard input", bytes: readFileSync(0) }
      : { name: path, bytes: readFileSync(path) };
  } catch (cause) {
    const reason = existsSync(path) ? messageOf(cause) : "there is no such file";
    throw new Error(`${path} cannot be read: ${reason}`, { cause });
  }
}

export function readFileOrFolder(path: string): NamedFile | NamedFolder {
  if (!stat(path)?.isDirectory()) return readFile(path);
  const names = readdirSync(path).filter((name) => !name.startsWith("."));
  return {
    name: path,
    files: names
      .map((name) => join(path, name))
      .filter(isFile)
      .map(readFile),
  };
}

/** Replaces a file in one step, or not at all. */
export function replaceFile(path: string, bytes: Uint8Array): void {
  const real = existsSync(path) ? realpathSync(path) : resolve(path);
  const drafts = mkdtempSync(join(dirname(real), ".rectree-"));
  try {
    writeFileSync(join(drafts, "draft"), bytes, { flush: true });
    renameSync(join(drafts, "draft"), real);
  } finally {
    rmSync(drafts, { recursive: true });
  }
}
