import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { merge } from "../../profile/edits.ts";
import type { Entry } from "../../profile/entry.ts";
import { letterboxdCsv } from "../../profile/letterboxd.ts";
import { saveBackup, saveFile } from "../files.ts";
import { useSession } from "../session.ts";
import { counted } from "../words.ts";
import { BackupPicker } from "./BackupPicker.tsx";
import { Dialog } from "./Dialog.tsx";

/** Backing up, restoring, exporting and erasing. */
export function YourData(): JSX.Element {
  const { entries, profile, words, notify } = useSession();
  const [erasing, setErasing] = useState(false);
  const none = entries.size === 0;

  function restore(incoming: Entry[]): void {
    const changed = profile.change("Restored a backup", incoming.map(merge));
    const rest = incoming.length - changed;
    const kept = rest > 0 ? ` Left ${rest} that you already have, the same or newer.` : "";
    notify({ text: `Restored ${counted(changed, words.noun, words.plural)}.${kept}`, canUndo: changed > 0 });
  }

  function erase(): void {
    profile.erase();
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
        {words.isFilm && (
          <button
            type="button"
            class="button"
            disabled={none}
            onClick={() => saveFile("rectree-letterboxd.csv", "text/csv", letterboxdCsv(entries.values()))}
          >
            Export for Letterboxd
          </button>
        )}
        <button type="button" class="button danger" onClick={() => setErasing(true)}>
          Erase everything
        </button>
      </div>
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
