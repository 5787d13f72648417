import type { JSX } from "preact";
import type { Disagreement, Scale } from "../../engine/types.ts";
import { estimate, placeOn } from "../words.ts";
import { ItemLink } from "./ItemLink.tsx";

/** For each item, a line along the scale from the crowd's rating to the visitor's. */
export function Disagreements({ items, scale }: { items: Disagreement[]; scale: Scale }): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <section class="panel" aria-labelledby="disagreements">
      <h2 id="disagreements">Where you most disagree</h2>
      <ul>
        {items.map((item) => {
          const { rating, crowd } = item;
          return (
            <li key={item.item} class="chart-row">
              <span>
                <ItemLink item={item} /> <small>the crowd gives {estimate(crowd, scale)}</small>
              </span>
              <span
                class={rating < crowd ? "gap below" : "gap"}
                style={{ "--crowd": placeOn(scale, crowd), "--own": placeOn(scale, rating) }}
              />
              <b>
                <span class="hidden">You gave </span>
                {estimate(rating, scale)}
              </b>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
