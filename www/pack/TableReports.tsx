import type { JSX } from "preact";
import { EncodingChoice } from "../app/components/EncodingChoice.tsx";
import { TablePreview } from "../app/components/TablePreview.tsx";
import { capital, counted } from "../app/words.ts";
import type { TablePreview as Preview, TableReport } from "../engine/types.ts";
import type { Reading } from "./use-pack.ts";

interface Props {
  previews: Preview[];
  /** Empty until a pack has succeeded. */
  tables: TableReport[];
  isAsking: boolean;
  reading: Reading;
  onReading(reading: Reading): void;
}

/** How each table was read, with the means to set that right, and what became of its rows. */
export function TableReports({ previews, tables, isAsking, reading, onReading }: Props): JSX.Element {
  return (
    <>
      {previews.map((preview, place) => (
        <section key={preview.file} aria-label={preview.file}>
          <h2>{preview.file}</h2>
          <TablePreview
            preview={preview}
            isAsking={isAsking && place === previews.length - 1}
            choices={reading.columns?.roles ?? []}
            onChoices={(roles) => onReading({ ...reading, columns: { roles } })}
          />
          {tables[place] && <Rows {...tables[place]} />}
        </section>
      ))}
      <EncodingChoice
        previews={previews}
        isAsking={isAsking}
        chosen={reading.encoding}
        onChosen={(encoding) => onReading({ ...reading, encoding })}
      />
    </>
  );
}

function Rows({ read, kept, dropped, notes }: TableReport): JSX.Element {
  return (
    <ul class="lines">
      <li>
        {counted(read, "row")} read, {kept.toLocaleString("en")} kept
      </li>
      {dropped.map(({ reason, count, lines }) => (
        <li key={reason}>
          <span class="dropped">
            {count.toLocaleString("en")} dropped: {reason}
          </span>
          <span class="quiet">
            {count === 1 ? "line" : "lines"} {lines.join(", ")}
            {count > lines.length && " and more"}
          </span>
        </li>
      ))}
      {notes.map((note) => (
        <li key={note} class="quiet">
          {capital(note)}
        </li>
      ))}
    </ul>
  );
}
