import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Item } from "../../engine/types.ts";
import { dropPointerFocus } from "../attention.ts";
import { useOwners } from "../owner.ts";
import { OpenItem, viewAddress } from "../route.ts";

interface Props {
  item: Pick<Item, "item" | "title">;
  /** Shown in place of the title. */
  children?: ComponentChildren;
  /** The title is linked beside it too, so the keyboard and screen readers pass this link over. */
  repeated?: boolean;
}

/** Unless it leads to the owner's page, its address names no item, so that opening it in a new tab puts none in the browser's history. */
export function ItemLink({ item, children, repeated }: Props): JSX.Element {
  const access = repeated ? { tabIndex: -1, "aria-hidden": true } : { "aria-label": children ? item.title : undefined };
  const open = useContext(OpenItem);
  const page = useOwners("linkOf", item);
  function follow(event: MouseEvent): void {
    event.preventDefault();
    dropPointerFocus(event);
    open(item.item);
  }
  return (
    <a
      class="item-link"
      href={page ?? viewAddress()}
      {...(page ? { target: "_top" } : { onClick: follow })}
      {...access}
    >
      {children ?? item.title}
    </a>
  );
}
