import type { ComponentChildren, JSX } from "preact";
import type { Item } from "../../engine/types.ts";
import { itemAddress } from "../route.ts";

interface Props {
  item: Pick<Item, "item" | "title">;
  /** Shown in place of the title. */
  children?: ComponentChildren;
  /** The title is linked beside it too, so the keyboard and screen readers pass this link over. */
  repeated?: boolean;
}

export function ItemLink({ item, children, repeated }: Props): JSX.Element {
  const access = repeated ? { tabIndex: -1, "aria-hidden": true } : { "aria-label": children ? item.title : undefined };
  return (
    <a class="item-link" href={itemAddress(item.item)} {...access}>
      {children ?? item.title}
    </a>
  );
}
