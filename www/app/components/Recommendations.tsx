import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import type { Engine, Recommendation, RecommendOptions } from "../../engine/types.ts";
import { useSession } from "../session.ts";
import { counted } from "../words.ts";
import { Because } from "./Because.tsx";
import type { FilterProps } from "./Filters.tsx";
import { Forecast } from "./Forecast.tsx";
import { Listing } from "./Listing.tsx";

export function Recommendations(props: FilterProps): JSX.Element {
  const { history, info } = useSession();
  const query = useCallback(
    (engine: Engine, options: RecommendOptions) => engine.recommend(history.ratings, options),
    [history],
  );
  return (
    <Listing<Recommendation>
      {...props}
      name="list"
      query={query}
      title={(first) => (first?.basis === "favourite" ? "Most people’s favourites" : "Picked for you")}
      forecasts={(pick) => <Forecast of={pick} />}
      reason={({ because, raters, estimated }) =>
        because.length > 0 ? (
          <Because reasons={because} />
        ) : (
          <p class="because">
            {estimated
              ? `Going by the ${info.plural} that it resembles`
              : `${info.scale ? "Rated" : "Liked"} by ${counted(raters, "person", "people")}`}
          </p>
        )
      }
    />
  );
}
