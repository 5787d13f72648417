import type { JSX } from "preact";
import type { Prediction } from "../../engine/types.ts";
import { useSession } from "../session.ts";
import { estimate, isStars, placeOn } from "../words.ts";

/** A predicted rating, and the range that holds four real ratings in five. */
export function Forecast({ of, who }: { of: Prediction | undefined; who?: string }): JSX.Element | null {
  const { scale } = useSession().info;
  if (!scale || !of || of.prediction === null) return null;
  const place = (value: number) => placeOn(scale, value);
  const { prediction, range } = of;
  return (
    <p class="forecast" title="The predicted rating, and where four ratings in five turn out to fall">
      <span class={who ? "who" : "hidden"}>{who ?? "Predicted"} </span>
      <b>
        {estimate(prediction, scale)}
        {isStars(scale) && <i>★</i>}
      </b>
      {range && (
        <>
          <span
            class="range"
            style={{ "--from": place(range[0]), "--to": place(range[1]), "--at": place(prediction) }}
          />
          <small>
            <span class="hidden"> likely </span>
            {estimate(range[0], scale)} to {estimate(range[1], scale)}
          </small>
        </>
      )}
    </p>
  );
}
