import type { JSX } from "preact";
import type { Item } from "../../engine/types.ts";
import { onPress, useSteady } from "../attention.ts";
import { useSession } from "../session.ts";
import { Cover } from "./Cover.tsx";
import { ItemLink } from "./ItemLink.tsx";
import { Rate } from "./Rate.tsx";

interface Props {
  /** Null once there is nothing left to ask. The place stays, so that its neighbours do not move. */
  item: Item | null;
  /** Whether any tile has a line for the creator, which then all have, so that the grid keeps its height. */
  hasCreator: boolean;
}

/** One place in the grid. An answer can be corrected for as long as the visitor attends to it. */
export function Question({ item: next, hasCreator }: Props): JSX.Element {
  const { words, entryOf, subjectOf, change } = useSession();
  const [item, attention] = useSteady(next);
  if (!item) return <li class="question" />;

  const subject = subjectOf(item);
  const skip = () =>
    change(`${words.unseen} ${item.title}`, [subject], { rating: null, add: ["unseen"], remove: ["liked"] });
  return (
    <li key={item.item} class={entryOf(item) ? "question answered" : "question"} data-item={item.item} {...attention}>
      <ItemLink item={item}>
        <Cover item={item} />
      </ItemLink>
      {hasCreator && <p class="quiet creator">{item.creator}</p>}
      <Rate subject={subject} />
      <button type="button" class="tool" aria-label={`${words.unseen}: ${item.title}`} {...onPress(skip)}>
        {words.unseen}
      </button>
    </li>
  );
}
