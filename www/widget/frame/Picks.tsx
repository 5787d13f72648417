import type { JSX } from "preact";
import { type Asked, wantedGenres, wishCount } from "../../app/ask/asked.ts";
import { RequestChips } from "../../app/ask/RequestChips.tsx";
import { useSteady } from "../../app/attention.ts";
import { Because } from "../../app/components/Because.tsx";
import { Card } from "../../app/components/Card.tsx";
import { Empty } from "../../app/components/Empty.tsx";
import { Forecast } from "../../app/components/Forecast.tsx";
import { useSession } from "../../app/session.ts";
import type { Step } from "../../profile/trail.ts";
import type { Options } from "../options.ts";
import { headingOf, usePicks } from "./use-picks.ts";

interface Props {
  options: Options;
  steps: Step[];
  onShelves(): void;
  asked: Asked;
  onAsked(asked: Asked): void;
}

/** The list, as long and as narrow as the owner asked, and within what the visitor has asked for. */
export function Picks({ options, steps, asked, onAsked, onShelves }: Props): JSX.Element {
  const { words } = useSession();
  const { count, genres } = options;
  const [picks, attention] = useSteady(...usePicks(steps, options, asked));
  return (
    <section class="picks" aria-labelledby="picks">
      <div class="section-head">
        <h2 id="picks" tabIndex={-1}>
          {headingOf(options, picks)}
        </h2>
        <p class="quiet">{genres.join(" + ")}</p>
        {wishCount(asked) + asked.unknown.length === 0 && (
          <button type="button" class="button" onClick={onShelves}>
            Shelves
          </button>
        )}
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
                <Because reasons={pick.because} deed={pick.deed} />
              </Card>
            ))}
          </ol>
        )}
      </div>
    </section>
  );
}
