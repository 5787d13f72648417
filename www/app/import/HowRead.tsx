import type { JSX } from "preact";
import type { ImportOptions, TablePreview as Preview } from "../../engine/types.ts";
import { EncodingChoice } from "../components/EncodingChoice.tsx";
import { shortName, TablePreview } from "../components/TablePreview.tsx";
import { capital } from "../words.ts";

interface Props {
  previews: Preview[];
  /** Left out where the reader has stopped to ask. */
  outcome?: { notes: string[]; unused: string[] };
  options: ImportOptions;
  onOptions(options: ImportOptions): void;
}

/** How a history's files were read, and the means to set that right. */
export function HowRead({ previews, outcome, options, onOptions }: Props): JSX.Element | null {
  const { notes = [], unused = [] } = outcome ?? {};
  if (previews.length + notes.length + unused.length === 0 && !options.encoding) return null;
  const profiles = [...new Set(previews.flatMap(({ profiles }) => profiles))];
  return (
    <section class="how-read" aria-labelledby="how-read">
      <h2 id="how-read">How it was read</h2>
      {profiles.length > 1 && (
        <label class="check wraps">
          Profile
          <select
            value={options.profile ?? ""}
            onChange={({ currentTarget }) => onOptions({ ...options, profile: currentTarget.value })}
          >
            <option value="" disabled>
              Choose yours
            </option>
            {profiles.map((profile) => (
              <option key={profile}>{profile}</option>
            ))}
          </select>
        </label>
      )}
      {previews.map((preview) => (
        <div key={preview.file}>
          {shortName(preview.file) !== preview.file && <h3>{shortName(preview.file)}</h3>}
          <TablePreview
            preview={preview}
            isAsking={!outcome && profiles.length < 2}
            choices={options.columns?.roles ?? []}
            onChoices={(roles) => onOptions({ ...options, columns: { roles } })}
          />
        </div>
      ))}
      <EncodingChoice
        previews={previews}
        isAsking={!outcome && profiles.length < 2}
        chosen={options.encoding}
        onChosen={(encoding) => onOptions({ ...options, encoding })}
      />
      {notes.map((note) => (
        <p key={note} class="quiet">
          {capital(note)}.
        </p>
      ))}
      {unused.length > 0 && (
        <details>
          <summary>
            Files that were not opened <b>{unused.length}</b>
          </summary>
          <p class="quiet">{unused.map(shortName).join(", ")}</p>
        </details>
      )}
    </section>
  );
}
