import type { JSX } from "preact";
import { useSteady } from "../../app/attention.ts";
import { Because } from "../../app/components/Because.tsx";
import { Card } from "../../app/components/Card.tsx";
import { Empty } from "../../app/components/Empty.tsx";
import { Forecast } from "../../app/components/Forecast.tsx";
import { useSession } from "../../app/session.ts";
import { useQuery } from "../../app/use-query.ts";
import type { Options } from "../options.ts";

/** The list, as long and as narrow as the owner asked. */
export function Picks({ count, genres }: Pick<Options, "count" | "genres">): JSX.Element {
  const { history, words } = useSession();
  const answer = useQuery(
    async (engine) => ({
      picks: await engine.recommend(history.ratings, { count, genres, exclude: history.exclude }),
      request: JSON.stringify([genres, count]),
    }),
    [history, count, genres],
  );
  const [picks, attention] = useSteady(answer?.picks, answer?.request);
  return (
    <section class="picks" aria-labelledby="picks">
      <div class="section-head">
        <h2 id="picks">{picks?.[0]?.basis === "favourite" ? "Most people’s favourites" : "Picked for you"}</h2>
        <p class="quiet">{genres.join(" + ")}</p>
      </div>
      <div class="cards" style={{ "--count": count }}>
        {picks?.length === 0 ? (
          <Empty title={`No ${words.plural} left to recommend`} />
        ) : (
          <ol aria-label="Recommendations" {...attention}>
            {picks?.map((pick) => (
              <Card key={pick.item} item={pick} sought={genres} forecasts={<Forecast of={pick} />}>
                <Because reasons={pick.because} />
              </Card>
            ))}
          </ol>
        )}
      </div>
    </section>
  );
}
