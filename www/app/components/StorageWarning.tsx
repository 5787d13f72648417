import type { JSX } from "preact";
import type { StorageProblem } from "../../profile/shelf.ts";
import { saveBackup } from "../files.ts";
import { useSession } from "../session.ts";
import { Warning } from "./Warning.tsx";

const CAUSES: Record<StorageProblem, string> = {
  refused: "This browser does not let the page store anything.",
  full: "This browser’s storage is full.",
  unreadable: "Some of what is stored here cannot be read. It has been left as it is, until you erase everything.",
  newer: "What is stored here is from a newer RecTree, and has been left as it is. Reloading may help.",
};

export function StorageWarning(): JSX.Element | null {
  const { problem, entries } = useSession();
  if (!problem) return null;
  const backup = (
    <button type="button" class="button" onClick={() => saveBackup(entries)}>
      Save a backup
    </button>
  );
  return (
    <Warning title={CAUSES[problem]} action={backup}>
      You can carry on, but your changes will not be kept if you reload, leave or close this page.
    </Warning>
  );
}
