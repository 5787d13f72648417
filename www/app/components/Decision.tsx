import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Plan } from "../../profile/plan.ts";
import { useSession } from "../session.ts";
import type { Planning } from "../use-plan.ts";
import { counted, type Words } from "../words.ts";

interface Props extends Planning {
  verb: "Import" | "Restore";
  onDone(): void;
  onCancel(): void;
}

/** What a plan did, where only the entries that count in this catalogue are said to have come in. */
export function doneText(verb: Props["verb"], { listed, kept }: Plan, { noun, plural }: Words): string {
  const done = `${verb === "Import" ? "Imported" : "Restored"} ${counted(listed, noun, plural)}`;
  return kept > 0 ? `${done}, and kept ${kept.toLocaleString("en")} for later` : done;
}

/** The button that applies a plan, beside all that it would cost the visitor. */
export function Decision({ verb, plan, choices, isStale, onDone, onCancel }: Props): JSX.Element {
  const { words, apply } = useSession();
  const [isBusy, setBusy] = useState(false);
  const { listed, kept, conflicts } = plan;
  const replaced =
    (choices.replace.older ? conflicts.older.length : 0) + (choices.replace.newer ? conflicts.newer.length : 0);
  const remarks = [
    listed + kept === 0 &&
      (conflicts.older.length + conflicts.newer.length > 0
        ? "Nothing would change."
        : "There is nothing new in this file."),
    replaced > 0 && `Replaces ${counted(replaced, "rating")} of yours.`,
    listed > 0 && kept > 0 && `Keeps ${kept.toLocaleString("en")} more for later.`,
  ];

  function decide(): void {
    setBusy(true);
    void apply(doneText(verb, plan, words), plan.edits).then(onDone);
  }

  const count = counted(listed || kept, words.noun, words.plural);
  return (
    <div class="decision">
      <p role="status">{remarks.filter(Boolean).join(" ")}</p>
      <div class="buttons">
        <button
          type="button"
          class="button primary"
          disabled={isStale || isBusy || listed + kept === 0}
          onClick={decide}
        >
          {listed === 0 && kept > 0 ? `Keep ${count} for later` : `${verb} ${count}`}
        </button>
        <button type="button" class="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </div>
  );
}
