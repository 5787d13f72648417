import type { JSX } from "preact";
import { type Asked, orNone, wantedGenres, wishCount, withAsked } from "../../app/ask/asked.ts";
import { RequestChips } from "../../app/ask/RequestChips.tsx";
import { useSteady } from "../../app/attention.ts";
import { Because } from "../../app/components/Because.tsx";
import { Card } from "../../app/components/Card.tsx";
import { Empty } from "../../app/components/Empty.tsx";
import { Forecast } from "../../app/components/Forecast.tsx";
import { useSession } from "../../app/session.ts";
import { useQuery } from "../../app/use-query.ts";
import type { Options } from "../options.ts";

interface Props extends Pick<Options, "count" | "genres"> {
  asked: Asked;
  onAsked(asked: Asked): void;
}

/** The list, as long and as narrow as the owner asked, and within what the visitor has asked for. */
export function Picks({ count, genres, asked, onAsked }: Props): JSX.Element {
  const { history, words } = useSession();
  const answer = useQuery(
    async (engine) => ({
      picks: await orNone(
        engine.recommend(history.ratings, withAsked({ count, genres, exclude: history.exclude }, asked)),
        asked,
      ),
      request: JSON.stringify([genres, count, asked]),
    }),
    [history, count, genres, asked],
  );
  const [picks, attention] = useSteady(answer?.picks, answer?.request);
  return (
    <section class="picks" aria-labelledby="picks">
      <div class="section-head">
        <h2 id="picks" tabIndex={-1}>
          {picks?.[0]?.basis === "favourite" ? "Most people’s favourites" : "Picked for you"}
        </h2>
        <p class="quiet">{genres.join(" + ")}</p>
        <RequestChips asked={asked} onChange={onAsked} />
      </div>
      <div class="cards" style={{ "--count": count }}>
        {picks?.length === 0 ? (
          <Empty title={wishCount(asked) > 0 ? "Nothing fits that request" : `No ${words.plural} left to recommend`} />
        ) : (
          <ol aria-label="Recommendations" {...attention}>
            {picks?.map((pick) => (
              <Card
                key={pick.item}
                item={pick}
                sought={[...genres, ...wantedGenres(asked)]}
                forecasts={<Forecast of={pick} />}
              >
                <Because reasons={pick.because} />
              </Card>
            ))}
          </ol>
        )}
      </div>
    </section>
  );
}
