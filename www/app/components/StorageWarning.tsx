import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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

/** A warning that a rating brings on pushes the page down, so the window follows and the same item stays under the pointer. */
function useStillPage(isWarning: boolean): void {
  const was = useRef(isWarning);
  const before = was.current === isWarning ? null : { scrollY, height: document.body.offsetHeight };
  was.current = isWarning;
  useLayoutEffect(() => {
    if (before) scrollTo(0, before.scrollY + document.body.offsetHeight - before.height);
  });
}

export function StorageWarning(): JSX.Element | null {
  const { problem, entries } = useSession();
  useStillPage(problem !== null);
  if (!problem) return null;
  const backup = (
    <button type="button" class="button" onClick={() => saveBackup(entries)}>
      Save a backup
    </button>
  );
  return (
    <Warning pinned title={CAUSES[problem]} action={backup}>
      You can carry on, but your changes will not be kept if you reload, leave or close this page.
    </Warning>
  );
}
