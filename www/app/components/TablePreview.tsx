import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ColumnRole, Columns, TablePreview as Preview } from "../../engine/types.ts";
import { capital } from "../words.ts";

export type RoleChoices = NonNullable<Columns["roles"]>;

const ROLE_NAMES: Partial<Record<ColumnRole, string>> = {
  item: "Item’s id",
  imdb: "IMDb id",
  tmdb: "TMDB id",
  letterboxd: "Letterboxd link",
  kind: "Film or series",
  "rating-of-ten": "Rating out of 10",
  "item-ratings": "One item’s ratings",
  liked: "Liked or not",
  time: "Date or time",
  email: "Guest’s e-mail",
  family: "Variants’ product",
  like: "Similar items",
  field: "Publish as it is",
  unused: "Not used",
};
/** The roles that several columns of one table can have. */
const SHARED: ColumnRole[] = ["item-ratings", "field", "unused"];
const MOST_COLUMNS = 200;

const roleName = (role: ColumnRole) => ROLE_NAMES[role] ?? capital(role.replaceAll("-", " "));

/** A file's name without the zip that it is in. */
export const shortName = (file: string): string => file.replace(/^.*?\.zip\//i, "");

/** A reader's message, for a page on which roles take the place of the options for columns. */
export function inPageWords(message: string): string {
  const named = (_: string, role: string) =>
    `the role “${roleName(role === "id" ? "item" : (role as ColumnRole))}” below`;
  return message.replace(/the “(\w+) column” option/g, named);
}

interface Props {
  preview: Preview;
  /** Whether the reader has stopped to ask, so that any column may be the one. */
  isAsking: boolean;
  /** For every file, and not this one alone. */
  choices: RoleChoices;
  onChoices(choices: RoleChoices): void;
}

/** A table's first rows, under each column's role, which can be changed. */
export function TablePreview({ preview: { file, columns, roles }, isAsking, choices, onChoices }: Props): JSX.Element {
  // A column stays where it first was, so that it does not move away under the pointer.
  const [wasUsed] = useState(() => columns.map(({ role }) => role !== "unused"));
  const [isOpen, setOpen] = useState(false);
  const all = columns.slice(0, MOST_COLUMNS).map(({ name, role, cells }, place) => {
    const column = `#${place + 1}`;
    const chosen = roles.find((each) => choices.includes(`${file}:${each}=${column}`));
    return { place, column, cells, label: name || `Column ${place + 1}`, role: chosen ?? role };
  });
  const others = all.filter(({ place }) => !wasUsed[place]);
  const unused = others.filter(({ role }) => role === "unused");

  function choose(column: string, role: ColumnRole): void {
    const isOfColumn = (other: string) => roles.some((each) => other === `${file}:${each}=${column}`);
    const isOfRole = (other: string) => other.startsWith(`${file}:${role}=`) && !SHARED.includes(role);
    onChoices([...choices.filter((other) => !isOfColumn(other) && !isOfRole(other)), `${file}:${role}=${column}`]);
  }

  const list = (shown: typeof all) => (
    <ul class="columns">
      {shown.map(({ column, cells, label, role }) => (
        <li key={column} class={role === "unused" ? "unused" : undefined}>
          <select
            aria-label={`Role of ${label} in ${shortName(file)}`}
            value={role}
            onChange={({ currentTarget }) => choose(column, currentTarget.value as ColumnRole)}
          >
            {roles.map((each) => (
              <option key={each} value={each}>
                {roleName(each)}
              </option>
            ))}
          </select>
          <b title={label}>{label}</b>
          {cells.map((cell, row) => (
            <span key={row} title={cell}>
              {cell}
            </span>
          ))}
        </li>
      ))}
    </ul>
  );
  return (
    <div class="preview">
      {others.length < all.length && list(all.filter(({ place }) => wasUsed[place]))}
      {others.length > 0 && (
        <details
          open={isOpen || isAsking || unused.length < others.length}
          onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
        >
          <summary>
            {unused.length > 0 ? `Not used: ${unused.map(({ label }) => label).join(", ")}` : "Other columns"}
          </summary>
          {list(others)}
        </details>
      )}
      {columns.length > all.length && <p class="quiet">And {columns.length - all.length} more columns.</p>}
    </div>
  );
}
