import type { JSX } from "preact";
import type { Subject } from "../../profile/edits.ts";
import type { Mark } from "../../profile/entry.ts";
import { onPress } from "../attention.ts";
import { useSession } from "../session.ts";
import { ratingText } from "../words.ts";
import { Icon } from "./Icon.tsx";
import { ScaleInput } from "./ScaleInput.tsx";

const ENDED_BY_RATING: Mark[] = ["liked", "watchlist", "dismissed", "unseen"];

/** The visitor's rating of one item, in the control that suits the data. */
export function Rate({ subject }: { subject: Subject }): JSX.Element {
  const { info, entries, placements, change } = useSession();
  const { scale } = info;
  const { title } = subject;
  const rating = placements.ratingOf(entries.get(subject.id));
  const clear = () => change(`Cleared ${title}`, [subject], { rating: null, remove: ["liked"] });

  if (!scale) {
    const liked = rating !== null;
    const like = () => change(`Liked ${title}`, [subject], { rating: null, add: ["liked"], remove: ENDED_BY_RATING });
    return (
      <button
        type="button"
        class="tool"
        aria-label={`Like ${title}`}
        aria-pressed={liked}
        {...onPress(liked ? clear : like)}
      >
        <Icon name="heart" /> Like
      </button>
    );
  }

  const rate = (value: number) =>
    change(`${title}: ${ratingText(value, scale)}`, [subject], {
      rating: { value, min: scale.min, max: scale.max },
      remove: ENDED_BY_RATING,
    });
  return (
    <ScaleInput
      scale={scale}
      label={`Rate ${title}`}
      value={rating}
      onChange={(value) => (value === null ? clear() : rate(value))}
    />
  );
}
