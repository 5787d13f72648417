import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Engine, Item, RecommendOptions } from "../../engine/types.ts";
import { orNone, wantedGenres } from "../ask/asked.ts";
import { RequestChips } from "../ask/RequestChips.tsx";
import { useSteady } from "../attention.ts";
import { useKept } from "../memory.ts";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { Card } from "./Card.tsx";
import { Empty } from "./Empty.tsx";
import { type FilterProps, Filters, filterCount, NO_FILTERS, optionsOf } from "./Filters.tsx";
import { Icon } from "./Icon.tsx";

const PAGE = 10;

interface Props<Pick> extends FilterProps {
  /** Under which its length is remembered. */
  name: string;
  title(first: Pick | undefined): string;
  /** Asked again whenever it is a new function. */
  query(engine: Engine, options: RecommendOptions): Promise<Pick[]>;
  forecasts(pick: Pick): ComponentChildren;
  reason?(pick: Pick): ComponentChildren;
}

/** A list of recommendations with its filters, which grows on demand. */
export function Listing<Pick extends Item>(props: Props<Pick>): JSX.Element {
  const { name, title, query, forecasts, reason, filters, onFilters } = props;
  const { history, words } = useSession();
  const [count, setCount] = useKept(`${name} length`, PAGE);
  const [open, setOpen] = useKept(`${name} shows filters`, false);
  const [resets, setResets] = useState(0);
  // One more than is shown tells whether there are more.
  const answer = useQuery(
    async (engine) => ({
      picks: await orNone(query(engine, { ...optionsOf(filters, history), count: count + 1 }), filters.asked),
      request: JSON.stringify([filters, count]),
    }),
    [query, history, filters, count],
  );
  const [picks, attention] = useSteady(answer?.picks, answer?.request);
  const active = filterCount(filters);

  function reset(): void {
    onFilters(NO_FILTERS);
    setResets(resets + 1);
  }

  return (
    <section class="listing" aria-labelledby="listing">
      <div class="section-head">
        <h2 id="listing" tabIndex={-1}>
          {picks ? title(picks[0]) : <span class="hidden">Loading</span>}
        </h2>
        {active > 0 && (
          <button type="button" class="tool" onClick={reset}>
            Reset
          </button>
        )}
        <button type="button" class="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="sliders" /> Filters {active > 0 && <span class="badge">{active}</span>}
        </button>
      </div>
      {open && <Filters key={resets} filters={filters} onFilters={onFilters} />}
      <RequestChips asked={filters.asked} onChange={(asked) => onFilters({ ...filters, asked })} mayScroll />
      {picks?.length === 0 ? (
        <Empty title={active > 0 ? "Nothing fits those filters" : "Nothing left to recommend"}>
          <p>
            {filters.onlyWatchlist && history.watchlist.length === 0
              ? `Your ${words.watchlist} is empty. The bookmark beside any ${words.noun} adds to it.`
              : active > 0
                ? "Loosen one, or reset them."
                : `You know every ${words.noun} in this catalogue.`}
          </p>
        </Empty>
      ) : (
        <ol class="cards" aria-label="Recommendations" {...attention}>
          {picks?.slice(0, count).map((pick) => (
            <Card
              key={pick.item}
              item={pick}
              sought={[...filters.genres, ...wantedGenres(filters.asked)]}
              forecasts={forecasts(pick)}
            >
              {reason?.(pick)}
            </Card>
          ))}
        </ol>
      )}
      {picks && picks.length > PAGE && (
        <button
          type="button"
          class="button more"
          aria-disabled={picks.length <= count}
          onClick={() => picks.length > count && setCount(count + PAGE)}
        >
          Show more
        </button>
      )}
    </section>
  );
}
