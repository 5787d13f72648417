import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../engine/error.ts";
import { readBackup } from "../../profile/backup.ts";
import type { Entry } from "../../profile/entry.ts";

interface Props {
  label: string;
  primary?: boolean;
  /** What it throws is shown to the visitor. */
  onRead(entries: Entry[]): void | Promise<void>;
}

export function BackupPicker({ label, primary, onRead }: Props): JSX.Element {
  const [error, setError] = useState<string | null>(null);
  async function read(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    setError(null);
    try {
      if (file) await onRead(await readBackup(file));
    } catch (error) {
      setError(messageOf(error));
    }
    // So that choosing the same file again counts as a change.
    input.value = "";
  }
  return (
    <>
      <label class={primary ? "button primary" : "button"}>
        {label}
        <input
          class="hidden"
          type="file"
          accept=".json,application/json"
          onChange={({ currentTarget }) => read(currentTarget)}
        />
      </label>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </>
  );
}
