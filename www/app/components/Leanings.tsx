import type { JSX } from "preact";
import type { Leaning, Scale } from "../../engine/types.ts";
import { counted, signed } from "../words.ts";

interface Props {
  title: string;
  groups: Leaning[];
  /** The lean that fills half a row, which all charts share. */
  longest: number;
  scale: Scale;
}

/** Bars to the right of a line for what the visitor rates above the crowd, and to the left for below. */
export function Leanings({ title, groups, longest, scale }: Props): JSX.Element {
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      <ul>
        {groups.map(({ name, count, lean }) => (
          <li key={name} class="chart-row">
            <span>
              {name} <small>{counted(count, "rating")}</small>
            </span>
            <span class={lean < 0 ? "lean below" : "lean"} style={{ "--length": Math.abs(lean) / (longest || 1) }} />
            <b>{signed(lean, scale)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
