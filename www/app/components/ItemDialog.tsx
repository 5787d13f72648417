import type { ComponentChildren, JSX } from "preact";
import { closeItem } from "../route.ts";
import { useSession } from "../session.ts";
import { Dialog } from "./Dialog.tsx";
import { ItemView } from "./ItemView.tsx";

export function ItemDialog({ id, children }: { id: string; children: ComponentChildren }): JSX.Element {
  return (
    <Dialog label={`About this ${useSession().words.noun}`} onClose={closeItem}>
      <ItemView key={id} id={id} />
      {children}
    </Dialog>
  );
}
