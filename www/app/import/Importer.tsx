import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../engine/error.ts";
import type { Engine, Import, ImportOptions } from "../../engine/types.ts";
import { isBackup, readBackup } from "../../profile/backup.ts";
import type { Entry } from "../../profile/entry.ts";
import { FilePicker } from "../components/FilePicker.tsx";
import { Restore } from "../components/Restore.tsx";
import { useSession } from "../session.ts";
import type { ImportProps } from "../views/Import.tsx";
import { Outcome } from "./Outcome.tsx";
import { Services } from "./Services.tsx";
import "../styles/files.css";

/** Each is about one choice of files, and means nothing for the next. */
type Reading = { files: File[]; options?: ImportOptions; outcome?: Import; backup?: Entry[]; error?: string };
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
  if (people > 1)
    throw new Error(`${file.name} holds the histories of ${people} people. Keep only your own rows in it.`);
  return { outcome };
}

export function Importer({ files, onFiles, isOver }: ImportProps): JSX.Element {
  const { engine } = useSession();
  const [reading, setReading] = useState<Reading>();
  const [settings, setSettings] = useState<Settings>();
  const options = settings?.files === files ? settings.options : undefined;
  const { outcome, backup, error } = reading?.files === files ? reading : ({} as Partial<Reading>);
  const [file] = files;

  useEffect(() => {
    if (!file) return;
    let isCurrent = true;
    read(engine, file, files.length - 1, options).then(
      (content) => isCurrent && setReading({ files, options, ...content }),
      (error) => isCurrent && setReading({ files, error: messageOf(error) }),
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
        options={options ?? {}}
        onOptions={(options) => setSettings({ files, options })}
        onClose={() => onFiles([])}
      />
    );
  }
  return (
    <div class="with-side">
      <div class={isOver ? "empty-state drop over" : "empty-state drop"}>
        <p class="empty-title" role="status">
          {file && !error && !backup ? `Reading ${file.name}…` : "Drop your file here"}
        </p>
        <FilePicker primary label="Choose a file" onFiles={onFiles} />
        {error && (
          <p class="error" role="alert">
            {error}
          </p>
        )}
      </div>
      <Services />
      {backup && <Restore backup={backup} onClose={() => onFiles([])} />}
    </div>
  );
}
