import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../engine/error.ts";
import { readBackup } from "../../profile/backup.ts";
import type { Entry } from "../../profile/entry.ts";
import { sortedOut } from "../../profile/owners.ts";
import { useSession } from "../session.ts";
import { FilePicker } from "./FilePicker.tsx";

interface Props {
  label: string;
  primary?: boolean;
  /** What it throws is shown to the visitor. */
  onRead(entries: Entry[]): void | Promise<void>;
}

export function BackupPicker({ label, primary, onRead }: Props): JSX.Element {
  const { engine } = useSession();
  const [error, setError] = useState<string | null>(null);
  async function read([file]: File[]): Promise<void> {
    setError(null);
    try {
      if (file) await onRead(await sortedOut(await readBackup(file), engine));
    } catch (error) {
      setError(messageOf(error));
    }
  }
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
