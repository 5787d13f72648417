import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isInstalledApart } from "../browser.ts";
import { useSession } from "../session.ts";
import { Warning } from "./Warning.tsx";

export function InstallWarning(): JSX.Element | null {
  const { entries, words } = useSession();
  // Going away at the first rating would move the page under the finger.
  const [wasEmpty] = useState(entries.size === 0);
  if (!isInstalledApart() || !wasEmpty) return null;
  return (
    <Warning
      title="An app installed from Safari starts empty."
      action={
        <a class="button" href="#/ratings">
          Restore a backup
        </a>
      }
    >
      Any {words.rating}s that you gave in Safari are still there. Save a backup in Safari, and restore it here.
    </Warning>
  );
}
