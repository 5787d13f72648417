import { writeBackup } from "../profile/backup.ts";
import type { Entries } from "../profile/entry.ts";

export function saveFile(name: string, type: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveBackup(entries: Entries): void {
  const today = new Date().toISOString().slice(0, 10);
  saveFile(`rectree-backup-${today}.json`, "application/json", writeBackup(entries.values()));
}
