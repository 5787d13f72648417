import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { itemLink } from "../route.ts";
import { useSession } from "../session.ts";
import { Dialog } from "./Dialog.tsx";
import { ItemView } from "./ItemView.tsx";

interface Props {
  id: string;
  /** The page at which others can open the item, if there is one. */
  page?: URL;
  onClose(): void;
  children: ComponentChildren;
}

export function ItemDialog({ id, page, onClose, children }: Props): JSX.Element {
  const { words, notify } = useSession();
  // An earlier notice is about something else, and was placed among other controls.
  useLayoutEffect(() => notify(null), [id, notify]);
  return (
    <Dialog label={`About this ${words.noun}`} onClose={onClose}>
      <ItemView key={id} id={id} link={page && itemLink(page, id)} />
      {children}
    </Dialog>
  );
}
