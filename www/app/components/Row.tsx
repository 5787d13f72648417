import type { ComponentChildren, JSX } from "preact";
import type { Item } from "../../engine/types.ts";
import type { Subject } from "../../profile/edits.ts";
import { useSession } from "../session.ts";
import { dotted, factsOf } from "../words.ts";
import { Cover } from "./Cover.tsx";
import { ItemLink } from "./ItemLink.tsx";
import { Rate } from "./Rate.tsx";

interface Props {
  subject: Subject;
  /** Null for something that the catalogue lacks. */
  item: Item | null;
  /** It no longer belongs in its list, and stays only while the visitor attends to that. */
  isLeaving?: boolean;
  /** Why a search found it. */
  reason?: string | null;
  children?: ComponentChildren;
}

export function Row({ subject, item, isLeaving, reason, children }: Props): JSX.Element {
  const isOpen = useSession().placements.placeOf(subject).candidates.length > 0;
  const standing = isOpen ? "Counts once you pick it under “To settle”" : "Kept, but not in this catalogue";
  return (
    <li class={isLeaving ? "row answered" : "row"}>
      <Cover item={item ?? { ...subject, genres: [] }} />
      <div class="row-title">
        {item ? <ItemLink item={item} /> : <span>{subject.title || subject.id}</span>}
        <p class="quiet">{item ? factsOf(item) : dotted([subject.year, standing])}</p>
        {reason && <p class="found-by">{reason}</p>}
      </div>
      <div class="actions">
        <Rate subject={subject} />
        {children}
      </div>
    </li>
  );
}
