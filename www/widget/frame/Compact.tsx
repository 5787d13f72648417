import type { JSX } from "preact";
import { NOTHING_ASKED } from "../../app/ask/asked.ts";
import { useSteady } from "../../app/attention.ts";
import { Cover } from "../../app/components/Cover.tsx";
import { Empty } from "../../app/components/Empty.tsx";
import { ItemLink } from "../../app/components/ItemLink.tsx";
import { useOwners } from "../../app/owner.ts";
import { useSession } from "../../app/session.ts";
import { dotted, makersOf, priceOf } from "../../app/words.ts";
import type { Step } from "../../profile/trail.ts";
import type { Options } from "../options.ts";
import { headingOf, type Picked, usePicks } from "./use-picks.ts";

const LEADS = { viewed: "You viewed", bought: "You bought", rated: "You liked" };

function Tile({ pick }: { pick: Picked }): JSX.Element {
  const { info } = useSession();
  const hasImage = useOwners("imageOf", pick) !== null;
  const [reason] = pick.because;
  return (
    <li class={hasImage ? "tile" : "tile text"}>
      {hasImage && <Cover item={pick} />}
      <h3>
        <ItemLink item={pick} />
      </h3>
      <p>{priceOf(pick, info) || dotted([pick.year, makersOf(pick)])}</p>
      {!hasImage && <p class="quiet gist">{pick.summary ?? pick.genres.join(", ")}</p>}
      {!hasImage && reason && (
        <p class="quiet lead">
          {LEADS[pick.deed ?? "rated"]} {reason.title}
        </p>
      )}
    </li>
  );
}

/** One row of picks, which asks nothing of the visitor. It is as long however many there are. */
export function Compact({ options, steps }: { options: Options; steps: Step[] }): JSX.Element {
  const { words } = useSession();
  const [picks, attention] = useSteady(...usePicks(steps, options, NOTHING_ASKED));
  return (
    <section class="view compact" aria-labelledby="picks">
      <h2 id="picks">{headingOf(options, picks)}</h2>
      {picks?.length === 0 && <Empty title={`No ${words.plural} left to recommend`} />}
      <ol aria-label="Recommendations" style={{ "--count": options.count }} {...attention}>
        {picks?.map((pick) => (
          <Tile key={pick.item} pick={pick} />
        ))}
      </ol>
    </section>
  );
}
