import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { merge } from "../../profile/edits.ts";
import type { Entry } from "../../profile/entry.ts";
import { useSession } from "../session.ts";
import { counted } from "../words.ts";
import { Warning } from "./Warning.tsx";

/** How long the widget may take to answer. One in a tab that is asleep can still do so later. */
const PATIENCE_MS = 2000;

/** Takes in the entries that a widget sends, or says that they have not come. */
export function Carried({ entries }: { entries: Promise<Entry[]> }): JSX.Element | null {
  const { profile, words, notify, fail } = useSession();
  const [isOverdue, setOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setOverdue, PATIENCE_MS, true);
    entries.then((carried) => {
      clearTimeout(timer);
      setOverdue(false);
      const changed = profile.change("Brought over from the widget", carried.map(merge));
      const text = `Brought ${counted(changed, words.noun, words.plural)} over from the widget`;
      notify(changed > 0 ? { text, canUndo: true } : { text: "The widget had nothing new to bring over" });
    }, fail);
    return () => clearTimeout(timer);
  }, [entries, profile]);

  if (!isOverdue) return null;
  return (
    <Warning title={`Your ${words.rating}s have not come over from the widget.`}>
      Its page was left, or cannot be reached. Go back to it and try again, or save a backup there and restore it here.
    </Warning>
  );
}
