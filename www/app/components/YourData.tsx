import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Entry } from "../../profile/entry.ts";
import { compare, DEFAULT_CHOICES, planOf } from "../../profile/plan.ts";
import { saveBackup } from "../files.ts";
import { MemoryContext } from "../memory.ts";
import { useSession } from "../session.ts";
import { BackupPicker } from "./BackupPicker.tsx";
import { doneText } from "./Decision.tsx";
import { Dialog } from "./Dialog.tsx";
import { LetterboxdExport } from "./LetterboxdExport.tsx";
import { Restore } from "./Restore.tsx";
import { Waiting } from "./Whole.tsx";

/** Backing up, restoring, exporting and erasing. */
export function YourData({ onErase }: { onErase?(): void }): JSX.Element {
  const { engine, entries, profile, placements, words, apply, notify } = useSession();
  const [erasing, setErasing] = useState(false);
  const [restoring, setRestoring] = useState<Entry[] | null>(null);
  const memory = useContext(MemoryContext);
  const none = entries.size === 0;

  async function restore(backup: Entry[]): Promise<void> {
    if (!none || engine.isEarly) return setRestoring(backup);
    // In an empty profile there is nothing to replace, and so nothing to ask.
    const plan = planOf(
      await compare(
        backup.map((entry) => ({ entry })),
        placements,
      ),
      DEFAULT_CHOICES,
      placements,
    );
    await apply(doneText("Restore", plan, words), plan.edits);
  }

  function erase(): void {
    profile.erase();
    memory?.clear();
    onErase?.();
    setErasing(false);
    notify({ text: "Everything is erased" });
  }

  const backup = (
    <button type="button" class="button" disabled={none} onClick={() => saveBackup(entries)}>
      Save a backup
    </button>
  );
  return (
    <section class="panel" aria-labelledby="your-data">
      <h2 id="your-data">Your data</h2>
      <p class="quiet">
        It lives in this browser alone, and browsers can clear it. A backup keeps it safe, and carries it to another
        device.
      </p>
      <div class="buttons">
        {backup}
        <BackupPicker label="Restore a backup" onRead={restore} />
        {words.isFilm && <LetterboxdExport />}
        <button type="button" class="button danger" onClick={() => setErasing(true)}>
          Erase everything
        </button>
      </div>
      {restoring &&
        (engine.isEarly ? (
          <Dialog narrow label="Restore a backup" onClose={() => setRestoring(null)}>
            <Waiting />
          </Dialog>
        ) : (
          <Restore backup={restoring} onClose={() => setRestoring(null)} />
        ))}
      {erasing && (
        <Dialog narrow label="Erase everything?" onClose={() => setErasing(false)}>
          <h2>Erase everything?</h2>
          <p>
            Your {words.rating}s, your {words.watchlist} and all your answers go from this browser. This cannot be
            undone.
          </p>
          <div class="buttons">
            {backup}
            <button type="button" class="button primary" onClick={erase}>
              Erase for good
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
