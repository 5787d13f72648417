import type { JSX } from "preact";
import { FilePicker } from "../app/components/FilePicker.tsx";
import { Icon } from "../app/components/Icon.tsx";
import { useDropped } from "../app/use-dropped.ts";
import { type Chosen, ROLES, type Role } from "./form.ts";
import { sizeText } from "./Report.tsx";

/** The owner's files, and what each is. */
export function Tables({ chosen, onChosen }: { chosen: Chosen[]; onChosen(chosen: Chosen[]): void }): JSX.Element {
  function add(files: File[]): void {
    const others = chosen.filter(({ file }) => files.every(({ name }) => name !== file.name));
    const roleOf = (name: string) => chosen.find(({ file }) => file.name === name)?.role ?? null;
    onChosen([...others, ...files.map((file) => ({ file, role: roleOf(file.name) }))]);
  }
  const isOver = useDropped(add);
  const setRole = (changed: Chosen, role: string) =>
    onChosen(chosen.map((each) => (each === changed ? { ...each, role: (role || null) as Role | null } : each)));

  return (
    <div>
      <div class={`empty-state drop${isOver ? " over" : ""}${chosen.length > 0 ? " used" : ""}`}>
        <p class="empty-title">Drop your tables here</p>
        {chosen.length === 0 && (
          <p>
            A table with a user, an item and perhaps a rating in each row, and a catalogue of titles if you have one: as
            CSV, JSON lines or a workbook. A MovieLens zip works as it is.
          </p>
        )}
        <FilePicker multiple primary={chosen.length === 0} label="Choose files" onFiles={add} />
      </div>
      <ul class="lines tables" aria-label="Your files">
        {chosen.map((each) => (
          <li key={each.file.name}>
            <span>
              {each.file.name} <span class="quiet">{sizeText(each.file.size)}</span>
            </span>
            <select
              aria-label={`What ${each.file.name} is`}
              value={each.role ?? ""}
              onChange={({ currentTarget }) => setRole(each, currentTarget.value)}
            >
              <option value="">Work it out</option>
              {Object.entries(ROLES).map(([role, name]) => (
                <option key={role} value={role}>
                  {name}
                </option>
              ))}
            </select>
            <button
              type="button"
              class="tool"
              aria-label={`Remove ${each.file.name}`}
              onClick={() => onChosen(chosen.filter((other) => other !== each))}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
