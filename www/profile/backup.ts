import { type Entry, isEntry, VERSION } from "./entry.ts";
import { isReserved } from "./shelf.ts";

const FORMAT = "rectree-backup";
const LARGEST_MB = 64;

export function writeBackup(entries: Iterable<Entry>): string {
  const lines = [...entries].map((entry) => JSON.stringify(entry)).join(",\n");
  return `{"format":"${FORMAT}","version":${VERSION},"entries":[\n${lines}\n]}\n`;
}

export async function isBackup(file: Blob): Promise<boolean> {
  // A file that cannot be read is for its own reader to refuse.
  const start = await file
    .slice(0, 100)
    .text()
    .catch(() => "");
  return start.includes(`"${FORMAT}"`);
}

/** Every entry of a backup, or an error whose message says why there are none. */
export async function readBackup(file: Blob): Promise<Entry[]> {
  if (file.size > LARGEST_MB * 1e6) throw new Error(`That file is over ${LARGEST_MB} MB, the limit for a backup.`);
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.format !== FORMAT) {
    throw new Error("That is not a whole RecTree backup. Choose the .json file from “Save a backup”, as it was saved.");
  }
  if (backup.version > VERSION) throw new Error("That backup is from a newer RecTree. Reload this page and try again.");
  if (backup.version !== VERSION || !Array.isArray(backup.entries)) throw new Error("That backup is damaged.");
  const damaged = backup.entries.findIndex((entry: unknown) => !isEntry(entry) || isReserved(entry.id));
  if (damaged >= 0) throw new Error(`That backup is damaged at entry ${damaged + 1}, so none of it was used.`);
  return backup.entries;
}
