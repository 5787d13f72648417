import type { JSX } from "preact";
import type { ItemName } from "../../engine/types.ts";
import { has, isRated, isSeen, type Mark } from "../../profile/entry.ts";
import { onPress } from "../attention.ts";
import { useSession } from "../session.ts";
import { capital } from "../words.ts";
import { Icon } from "./Icon.tsx";
import { Rate } from "./Rate.tsx";

export function ItemActions({ item }: { item: ItemName }): JSX.Element {
  const { words, entryOf, subjectOf, change } = useSession();
  const subject = subjectOf(item);

  function toggle(mark: Mark, opposites: Mark[], name: string, [on, off]: [string, string]) {
    const isOn = has(entryOf(item), mark);
    const flip = () =>
      change(isOn ? off : on, [subject], isOn ? { remove: [mark] } : { add: [mark], remove: opposites });
    return { ...onPress(flip), "aria-pressed": isOn, "aria-label": `${name}: ${item.title}` };
  }

  // The watchlist is for what is still to be seen, and lists nothing else.
  const isPastWanting = isSeen(entryOf(item)) && !has(entryOf(item), "watchlist");
  const list = capital(words.watchlist);
  const listed: [string, string] = [
    `Saved ${item.title} to your ${words.watchlist}`,
    `Took ${item.title} off your ${words.watchlist}`,
  ];
  const dismissed: [string, string] = [`Dismissed ${item.title}`, `Brought back ${item.title}`];
  const known = words.watched.toLowerCase();
  const seen: [string, string] = [`Marked ${item.title} as ${known}`, `${item.title} is no longer marked as ${known}`];
  return (
    <div class="actions">
      <Rate subject={subject} />
      <button
        type="button"
        class="tool seen"
        disabled={isRated(entryOf(item))}
        {...toggle("watched", ["watchlist", "dismissed", "unseen"], words.seen, seen)}
      >
        <Icon name="tick" />
        <span>{words.seen}</span>
      </button>
      <button
        type="button"
        class="tool save"
        disabled={isPastWanting}
        {...toggle("watchlist", ["dismissed"], list, listed)}
      >
        <Icon name="bookmark" />
        <span>{list}</span>
      </button>
      <button type="button" class="tool dismiss" {...toggle("dismissed", ["watchlist"], "Dismiss", dismissed)}>
        <Icon name="dismiss" />
        <span>Dismiss</span>
      </button>
    </div>
  );
}
