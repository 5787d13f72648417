import type { JSX } from "preact";

/** Counts in large type. Those that are zero are left out, apart from the first. */
export function Figures({ of }: { of: [count: number, name: string][] }): JSX.Element {
  return (
    <ul class="figures">
      {of.map(
        ([count, name], place) =>
          (count > 0 || place === 0) && (
            <li key={name}>
              <b>{count.toLocaleString("en")}</b> {name}
            </li>
          ),
      )}
    </ul>
  );
}
