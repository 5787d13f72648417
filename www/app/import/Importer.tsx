import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf, RecTreeError } from "../../engine/error.ts";
import type { Engine, Import, ImportOptions, TablePreview } from "../../engine/types.ts";
import { isBackup, readBackup } from "../../profile/backup.ts";
import type { Entry } from "../../profile/entry.ts";
import { FilePicker } from "../components/FilePicker.tsx";
import { Restore } from "../components/Restore.tsx";
import { inPageWords } from "../components/TablePreview.tsx";
import { useSession } from "../session.ts";
import type { ImportProps } from "../views/Import.tsx";
import { HowRead } from "./HowRead.tsx";
import { Outcome } from "./Outcome.tsx";
import { Services } from "./Services.tsx";
import "../styles/files.css";

/** Each is about one choice of files, and means nothing for the next. */
type Reading = {
  files: File[];
  options?: ImportOptions;
  outcome?: Import;
  backup?: Entry[];
  error?: string;
  previews?: TablePreview[];
};
type Settings = { files: File[]; options: ImportOptions };

async function read(
  engine: Engine,
  file: File,
  others: number,
  options?: ImportOptions,
): Promise<Pick<Reading, "outcome" | "backup">> {
  if (others > 0) throw new Error("Choose one file at a time. An export that came as a zip needs no unpacking.");
  if (await isBackup(file)) return { backup: await readBackup(file) };
  const outcome = await engine.importRatings(file, options);
  const people = new Set(outcome.rows.flatMap(({ source }) => source.user ?? [])).size;
  if (people > 1) {
    const message = `${file.name} holds the histories of ${people} people. Keep only your own rows in it.`;
    throw new RecTreeError("bad-file", message, { previews: outcome.previews });
  }
  return { outcome };
}

export function Importer({ files, onFiles, isOver }: ImportProps): JSX.Element {
  const { engine } = useSession();
  const [reading, setReading] = useState<Reading>();
  const [settings, setSettings] = useState<Settings>();
  const options = settings?.files === files ? settings.options : undefined;
  const { outcome, backup, error, previews = [] } = reading?.files === files ? reading : ({} as Partial<Reading>);
  const [file] = files;
  const choosing = { options: options ?? {}, onOptions: (options: ImportOptions) => setSettings({ files, options }) };

  useEffect(() => {
    if (!file) return;
    let isCurrent = true;
    read(engine, file, files.length - 1, options).then(
      (content) => isCurrent && setReading({ files, options, ...content }),
      (error) => isCurrent && setReading({ files, error: inPageWords(messageOf(error)), previews: error?.previews }),
    );
    return () => {
      isCurrent = false;
    };
  }, [engine, files, options]);

  if (file && outcome) {
    return (
      <Outcome
        name={file.name}
        outcome={outcome}
        isStale={reading?.options !== options}
        {...choosing}
        onClose={() => onFiles([])}
      />
    );
  }
  return (
    <div class="with-side">
      <div class="report">
        <div class={`empty-state drop${isOver ? " over" : ""}${previews.length > 0 ? " used" : ""}`}>
          <p class="empty-title" role="status">
            {file && !error && !backup ? `Reading ${file.name}…` : "Drop your file here"}
          </p>
          <FilePicker primary={previews.length === 0} label="Choose a file" onFiles={onFiles} />
          {error && (
            <p class="error" role="alert">
              {error}
            </p>
          )}
        </div>
        {error && <HowRead previews={previews} {...choosing} />}
      </div>
      <Services />
      {backup && <Restore backup={backup} onClose={() => onFiles([])} />}
    </div>
  );
}
