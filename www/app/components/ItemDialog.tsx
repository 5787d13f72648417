import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { itemLink } from "../route.ts";
import { useSession } from "../session.ts";
import { Dialog } from "./Dialog.tsx";
import { ItemView } from "./ItemView.tsx";
import type { SearchRequest } from "./Search.tsx";

interface Props {
  id: string;
  /** The page at which others can open the item, if there is one. */
  page?: URL;
  onClose(): void;
  /** Called after `onClose`, when a name or a tag is pressed. */
  onSearch(request: SearchRequest): void;
  children: ComponentChildren;
}

export function ItemDialog({ id, page, onClose, onSearch, children }: Props): JSX.Element {
  const { words, notify } = useSession();
  // An earlier notice is about something else, and was placed among other controls.
  useLayoutEffect(() => notify(null), [id, notify]);
  function search(text: string): void {
    onClose();
    onSearch({ text });
  }
  return (
    <Dialog label={`About this ${words.noun}`} onClose={onClose}>
      <ItemView key={id} id={id} link={page && itemLink(page, id)} onSearch={search} />
      {children}
    </Dialog>
  );
}
