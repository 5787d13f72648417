import type { JSX } from "preact";
import type { Item } from "../../engine/types.ts";
import { useOwners } from "../owner.ts";
import { coverArt } from "./cover-art.ts";

/** Decoration: whatever shows a cover also names the item. */
export function Cover({ item }: { item: Pick<Item, "title" | "year" | "genres"> }): JSX.Element {
  const { palette, paths, face, size } = coverArt(item);
  const image = useOwners("imageOf", item);
  const [background, color, ink, underInk] = palette;
  return (
    <span key={item.title} class={`cover ${face}`} style={{ background, color, "--size": size }} aria-hidden="true">
      <svg viewBox="0 0 100 150" fill-rule="evenodd" aria-hidden="true">
        <path d={paths[1]} fill={underInk} />
        <path d={paths[0]} fill={ink} />
      </svg>
      <span class="cover-type" data-title={item.title} data-year={item.year} />
      {image && (
        <img
          key={image}
          src={image}
          alt=""
          onError={({ currentTarget }) => currentTarget.toggleAttribute("hidden", true)}
        />
      )}
    </span>
  );
}
