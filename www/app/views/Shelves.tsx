import type { JSX } from "preact";
import type { Shelf } from "../../engine/types.ts";
import { isSeen } from "../../profile/entry.ts";
import { useSteady } from "../attention.ts";
import { Named } from "../components/Because.tsx";
import { Cover } from "../components/Cover.tsx";
import { Empty } from "../components/Empty.tsx";
import { EstimatedMark } from "../components/Estimated.tsx";
import { Forecast } from "../components/Forecast.tsx";
import { ItemLink } from "../components/ItemLink.tsx";
import { PageHead } from "../components/PageHead.tsx";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";

const ON_A_SHELF = 6;

/** With `genres`, only items that have them all. */
export function Shelves({ genres }: { genres?: string[] }): JSX.Element {
  const { history, words } = useSession();
  const { ratings, exclude, watchlist } = history;
  const latest = useQuery(
    (engine) => engine.shelves(ratings, { count: ON_A_SHELF, exclude, watchlist, genres }),
    [history, genres],
  );
  const [shelves, attention] = useSteady(latest);
  const hasTastes = shelves?.some(({ kind }) => kind === "taste") ?? true;
  return (
    <>
      <PageHead title="Your shelves">
        {hasTastes ? (
          "One for each of your tastes, and a few more."
        ) : (
          <>
            <a href="#/">Pick a few {words.plural} that you like</a>, and each of your tastes gets a shelf.
          </>
        )}
      </PageHead>
      {shelves?.length === 0 && <Empty title="Nothing left to recommend" />}
      <div class="shelves" {...attention}>
        {shelves?.map((shelf) => (
          <ShelfRow key={shelf.items[0]?.item} shelf={shelf} />
        ))}
      </div>
    </>
  );
}

function ShelfRow({ shelf: { kind, title, like, items } }: { shelf: Shelf }): JSX.Element {
  const { entryOf, words } = useSession();
  return (
    <section class="shelf">
      <h2>{kind === "watchlist" ? `From your ${words.watchlist}` : title}</h2>
      {like.length > 0 && (
        <p class="because">
          Like <Named reasons={like} />
        </p>
      )}
      <ol>
        {items.map((item) => (
          <li key={item.item} class={isSeen(entryOf(item)) ? "answered" : undefined}>
            <ItemLink item={item}>
              <Cover item={item} />
            </ItemLink>
            <Forecast of={{ ...item, range: null }} />
            {item.estimated && <EstimatedMark />}
          </li>
        ))}
      </ol>
    </section>
  );
}
