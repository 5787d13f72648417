import type { ComponentChildren, JSX } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { PersonView } from "../ask/PersonView.tsx";
import { itemLink, OpenItem } from "../route.ts";
import { useSession } from "../session.ts";
import { Dialog } from "./Dialog.tsx";
import { ItemView } from "./ItemView.tsx";
import type { SearchRequest } from "./Search.tsx";
import { Whole } from "./Whole.tsx";

interface Props {
  id: string;
  /** The page at which others can open the item, if there is one. */
  page?: URL;
  onClose(): void;
  /** Called after `onClose`, when a tag or a language is pressed. Without it the view is brief. */
  onSearch?(request: SearchRequest): void;
  children: ComponentChildren;
}

export function ItemDialog({ id, page, onClose, onSearch, children }: Props): JSX.Element {
  const { words, notify } = useSession();
  const [person, setPerson] = useState<string | null>(null);
  const openItem = useContext(OpenItem);
  useLayoutEffect(() => setPerson(null), [id]);
  // An earlier notice is about something else, and was placed among other controls.
  useLayoutEffect(() => notify(null), [id, person, notify]);
  function search(text: string): void {
    onClose();
    onSearch?.({ text });
  }
  function leavePerson(item: string): void {
    // What has the focus is about to go.
    document.querySelector<HTMLElement>("dialog .shut")?.focus();
    setPerson(null);
    if (item !== id) openItem(item);
  }
  return (
    <Dialog label={`About this ${person === null ? words.noun : "person"}`} onClose={onClose}>
      {person === null ? (
        <ItemView
          key={id}
          id={id}
          link={page && itemLink(page, id)}
          leads={onSearch && { onSearch: search, onPerson: setPerson }}
        />
      ) : (
        <OpenItem.Provider value={leavePerson}>
          <Whole>
            <PersonView name={person} onBack={() => leavePerson(id)} />
          </Whole>
        </OpenItem.Provider>
      )}
      {children}
    </Dialog>
  );
}
