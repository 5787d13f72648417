import type { ComponentChildren, JSX } from "preact";
import type { Item } from "../../engine/types.ts";
import { has, isSeen } from "../../profile/entry.ts";
import { useSession } from "../session.ts";
import { dotted, lengthText, makersOf, priceOf } from "../words.ts";
import { Cover } from "./Cover.tsx";
import { EstimatedMark } from "./Estimated.tsx";
import { ItemActions } from "./ItemActions.tsx";
import { ItemLink } from "./ItemLink.tsx";

interface Props {
  item: Item;
  /** The genres that were asked for, which it shows before its others. */
  sought: string[];
  forecasts: ComponentChildren;
  /** Why it is in the list. */
  children?: ComponentChildren;
}

export function Card({ item, sought, forecasts, children }: Props): JSX.Element {
  const { info, entryOf } = useSession();
  const entry = entryOf(item);
  const makers = makersOf(item);
  const facts = dotted([priceOf(item, info), item.year, makers, item.minutes && lengthText(item.minutes)]);
  const first = item.genres.filter((genre) => sought.includes(genre));
  const genres = [...new Set([...first, ...item.genres])].slice(0, Math.max(3, first.length)).join(", ");
  return (
    <li class={isSeen(entry) || has(entry, "dismissed") ? "card answered" : "card"}>
      <ItemLink item={item} repeated>
        <Cover item={item} />
      </ItemLink>
      <div class="card-title">
        <h3>
          <ItemLink item={item} />
        </h3>
        <p class={makers || item.minutes ? "quiet facts long" : "quiet facts"}>
          {facts}
          {facts && genres && <span> · </span>}
          {genres}
        </p>
      </div>
      <div class={item.estimated ? "outlook unsure" : "outlook"}>
        <div class="forecasts">{forecasts}</div>
        {item.estimated && <EstimatedMark />}
      </div>
      {children}
      <ItemActions item={item} />
    </li>
  );
}
