import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../engine/error.ts";
import { readBackup } from "../../profile/backup.ts";
import type { Entry } from "../../profile/entry.ts";
import { FilePicker } from "./FilePicker.tsx";

interface Props {
  label: string;
  primary?: boolean;
  /** Files that came another way, which are read as if they had been picked. */
  dropped?: File[];
  /** What it throws is shown to the visitor. */
  onRead(entries: Entry[]): void | Promise<void>;
}

export function BackupPicker({ label, primary, dropped, onRead }: Props): JSX.Element {
  const [error, setError] = useState<string | null>(null);
  async function read(files: File[]): Promise<void> {
    setError(null);
    try {
      for (const file of files) await onRead(await readBackup(file));
    } catch (error) {
      setError(messageOf(error));
    }
  }
  useEffect(() => void (dropped?.length && read(dropped)), [dropped]);
  return (
    <>
      <FilePicker label={label} primary={primary} accept=".json,application/json" onFiles={read} />
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
