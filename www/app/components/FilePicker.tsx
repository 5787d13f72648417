import type { JSX } from "preact";

interface Props {
  label: string;
  primary?: boolean;
  multiple?: boolean;
  accept?: string;
  onFiles(files: File[]): void;
}

export function FilePicker({ label, primary, multiple, accept, onFiles }: Props): JSX.Element {
  function take(input: HTMLInputElement): void {
    if (input.files?.length) onFiles([...input.files]);
    // So that choosing the same file again counts as a change.
    input.value = "";
  }
  return (
    <label class={primary ? "button primary" : "button"}>
      {label}
      <input
        class="hidden"
        type="file"
        multiple={multiple}
        accept={accept}
        onChange={({ currentTarget }) => take(currentTarget)}
      />
    </label>
  );
}
