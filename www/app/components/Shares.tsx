import type { JSX } from "preact";
import type { Explanation } from "../../engine/types.ts";
import { useSession } from "../session.ts";
import { counted, estimate, ratingText, signed } from "../words.ts";

const NAMED = 3;

/** The sum behind a prediction. It is folded away, as its largest terms are often not about the item at all. */
export function Shares({ why }: { why: Explanation }): JSX.Element | null {
  const { info, words } = useSession();
  const { scale } = info;
  // The ratings that are given as reasons come first, so that the two tell one story.
  const named = new Set([...why.because, ...why.against].map(({ item }) => item));
  const shares = [...why.shares].sort((one, other) => Number(named.has(other.item)) - Number(named.has(one.item)));
  const { baseline } = why;
  if (!scale || baseline === null || shares.length === 0) return null;

  const sum = (from: number) => shares.slice(from).reduce((total, { share }) => total + share, 0);
  return (
    <details class="sum">
      <summary>
        A newcomer’s prediction is {estimate(baseline, scale, 1)}. Your ratings move that by {signed(sum(0), scale)}.
      </summary>
      <p>
        A rating says two things: what you like, and how generously you rate. So a low one lowers nearly every
        prediction, even for an unrelated {words.noun}, and a high one raises it.
      </p>
      <dl class="shares">
        {shares.slice(0, NAMED).map(({ item, title, rating, share }) => [
          <dt key={item}>
            You gave {title} {rating !== null && ratingText(rating, scale)}
          </dt>,
          <dd key={`${item} share`}>{signed(share, scale)}</dd>,
        ])}
        {shares.length > NAMED && (
          <>
            <dt>Your {counted(shares.length - NAMED, "other rating")}</dt>
            <dd>{signed(sum(NAMED), scale)}</dd>
          </>
        )}
      </dl>
    </details>
  );
}
