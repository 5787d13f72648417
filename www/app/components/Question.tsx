import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Item } from "../../engine/types.ts";
import { isRated } from "../../profile/entry.ts";
import { useSession } from "../session.ts";
import { Cover } from "./Cover.tsx";
import { ItemLink } from "./ItemLink.tsx";
import { Rate } from "./Rate.tsx";

/** How long an answer stays in view. */
const LINGER_MS = 450;

/** One place in the grid. `onDone` asks for the next item to take it. */
export function Question({ item, onDone }: { item: Item; onDone(item: Item): void }): JSX.Element {
  const { words, entryOf, subjectOf, change } = useSession();
  const tile = useRef<HTMLLIElement>(null);
  const pointerInside = useRef(false);
  const entry = entryOf(item);
  const subject = subjectOf(item);

  useEffect(() => {
    if (!entry) return;
    const timer = setInterval(() => {
      // A rating can be corrected for as long as the pointer or the keyboard stays on it.
      const attended = pointerInside.current || tile.current?.querySelector(":focus-visible");
      if (isRated(entry) && attended) return;
      clearInterval(timer);
      onDone(item);
    }, LINGER_MS);
    return () => clearInterval(timer);
  }, [entry, item, onDone]);

  return (
    <li
      ref={tile}
      class={entry ? "question answered" : "question"}
      onPointerEnter={() => {
        pointerInside.current = true;
      }}
      onPointerLeave={() => {
        pointerInside.current = false;
      }}
    >
      <ItemLink item={item}>
        <Cover item={item} />
      </ItemLink>
      {item.creator && <p class="quiet creator">{item.creator}</p>}
      <Rate subject={subject} />
      <button
        type="button"
        class="tool"
        aria-label={`${words.unseen}: ${item.title}`}
        onClick={() =>
          change(`${words.unseen} ${item.title}`, [subject], { rating: null, add: ["unseen"], remove: ["liked"] })
        }
      >
        {words.unseen}
      </button>
    </li>
  );
}
