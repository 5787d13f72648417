import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Entry } from "../../profile/entry.ts";
import { useSession } from "../session.ts";
import { usePlan } from "../use-plan.ts";
import { counted } from "../words.ts";
import { Conflicts } from "./Conflicts.tsx";
import { Decision } from "./Decision.tsx";
import { Dialog } from "./Dialog.tsx";

/** What a backup would add and replace, shown before it does. */
export function Restore({ backup, onClose }: { backup: Entry[]; onClose(): void }): JSX.Element | null {
  const { words } = useSession();
  const planning = usePlan(useMemo(() => backup.map((entry) => ({ entry })), [backup]));
  if (!planning) return null;
  return (
    <Dialog narrow label="Restore this backup?" onClose={onClose}>
      <h2>Restore this backup?</h2>
      <p>
        It has {counted(backup.length, words.noun, words.plural)}, which will be mixed into your own. A friend’s backup
        belongs under “{words.night}”, which keeps it apart.
      </p>
      <div class="report">
        <Conflicts {...planning} />
      </div>
      <Decision {...planning} verb="Restore" onDone={onClose} onCancel={onClose} />
    </Dialog>
  );
}
