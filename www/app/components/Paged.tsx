import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

const FIRST = 8;
const MORE = 50;

/** The start of a list that may be very long. */
export function Paged<Row>({ rows, show }: { rows: Row[]; show(row: Row): ComponentChildren }): JSX.Element {
  const [count, setCount] = useState(FIRST);
  return (
    <>
      <ul class="lines">
        {rows.slice(0, count).map((row, place) => (
          <li key={place}>{show(row)}</li>
        ))}
      </ul>
      {rows.length > count && (
        <button type="button" class="button more" onClick={() => setCount(count + MORE)}>
          Show more of the {rows.length.toLocaleString("en")}
        </button>
      )}
    </>
  );
}
