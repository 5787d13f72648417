import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { letterboxdFiles } from "../../profile/letterboxd.ts";
import { saveFile } from "../files.ts";
import { useSession } from "../session.ts";
import { Dialog } from "./Dialog.tsx";

export function LetterboxdExport(): JSX.Element {
  const { entries, placements, fail } = useSession();
  // A browser lets one click save one file, so each part has a button.
  const [parts, setParts] = useState<string[]>([]);
  const save = (text: string, suffix = "") => saveFile(`rectree-letterboxd${suffix}.csv`, "text/csv", text);
  const offer = (files: string[]) => (files.length > 1 ? setParts(files) : save(files[0] ?? ""));
  return (
    <>
      <button
        type="button"
        class="button"
        disabled={entries.size === 0}
        onClick={() => letterboxdFiles(entries.values(), placements.converter).then(offer, fail)}
      >
        Export for Letterboxd
      </button>
      {parts.length > 0 && (
        <Dialog narrow label="Export in parts" onClose={() => setParts([])}>
          <h2>Export in parts</h2>
          <p>Letterboxd takes 1 MB at a time. Save each part, and import them there in turn.</p>
          <div class="buttons">
            {parts.map((text, place) => (
              <button key={place} type="button" class="button" onClick={() => save(text, `-${place + 1}`)}>
                Save part {place + 1}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
