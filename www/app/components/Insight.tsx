import type { JSX } from "preact";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted, estimate, unitsOf } from "../words.ts";

/** With fewer ratings than this, the error says more about chance than about the model. */
const TELLING = 15;

/** How well the model knows the visitor, beside how well the averages do. */
export function Insight(): JSX.Element | null {
  const { history, info, words } = useSession();
  const accuracy = useQuery((engine) => engine.accuracy(history.ratings), [history], { canWait: true });
  const { scale } = info;
  if (!scale) return null;

  const bar = (name: string, error: number, longest: number) => (
    <p class="miss" style={{ "--filled": `${(error / (longest || 1)) * 100}%` }}>
      {name}{" "}
      <b>
        {estimate(error, scale, 1)} {unitsOf(scale)} off
      </b>
    </p>
  );
  const longest = accuracy ? Math.max(accuracy.error, accuracy.crowdError) : 0;
  return (
    <section class="panel" aria-labelledby="insight">
      <h2 id="insight">How well it knows you</h2>
      {accuracy ? (
        <>
          {bar("RecTree", accuracy.error, longest)}
          {bar(`Each ${words.noun}’s average`, accuracy.crowdError, longest)}
          <p class="quiet">
            The mean miss when each of your {counted(accuracy.count, "rating")} is hidden and predicted from the others.{" "}
            {accuracy.count < TELLING && "With so few, take it lightly."}
          </p>
        </>
      ) : (
        <p class="quiet">Rate two {words.plural} or more, and RecTree will test itself on them.</p>
      )}
    </section>
  );
}
