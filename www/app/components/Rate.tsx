import type { JSX } from "preact";
import { rated, type Subject, UNRATED } from "../../profile/edits.ts";
import { onPress } from "../attention.ts";
import { useSession } from "../session.ts";
import { ratingText } from "../words.ts";
import { Icon } from "./Icon.tsx";
import { ScaleInput } from "./ScaleInput.tsx";

/** The visitor's rating of one item, in the control that suits the data. */
export function Rate({ subject }: { subject: Subject }): JSX.Element {
  const { info, entries, placements, change } = useSession();
  const { scale } = info;
  const { title } = subject;
  const rating = placements.ratingOf(entries.get(subject.id));
  const clear = () => change(`Cleared ${title}`, [subject], UNRATED);

  if (!scale) {
    const liked = rating !== null;
    const like = () => change(`Liked ${title}`, [subject], rated(1, null));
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

  const rate = (value: number) => change(`${title}: ${ratingText(value, scale)}`, [subject], rated(value, scale));
  return (
    <ScaleInput
      scale={scale}
      label={`Rate ${title}`}
      value={rating}
      onChange={(value) => (value === null ? clear() : rate(value))}
    />
  );
}
