import type { JSX } from "preact";
import { Cover } from "../../app/components/Cover.tsx";
import { ItemActions } from "../../app/components/ItemActions.tsx";
import { ItemView } from "../../app/components/ItemView.tsx";
import { useSession } from "../../app/session.ts";
import { useQuery } from "../../app/use-query.ts";
import type { Item } from "../../engine/types.ts";
import { isImdbId } from "../../profile/entry.ts";

interface Props {
  id: string;
  title: string;
  /** Shown in place of similar items, when the catalogue lacks this one. */
  otherwise: JSX.Element;
}

/** The item that the host's page is about. One that the catalogue lacks can still be rated. */
export function OneItem({ id, title, otherwise }: Props): JSX.Element | null {
  const { info, words, entryOf } = useSession();
  const imdb = isImdbId(id) ? id : null;
  // An item that has no IMDb id is found by the title that the host gives with one.
  const mention = imdb ? { imdb, title } : { dataset: info.name, item: id };
  const found = useQuery(async (engine) => (await engine.identify([mention])).mentions[0], [id, title]);
  if (!found) return null;
  if (found.item) return <ItemView id={found.item.item} brief />;

  const blank = { year: null, genres: [], creator: null, link: null, available: false, raters: 0 };
  const bare: Item = { ...blank, item: id, title: title || id, imdb };
  // An import or another page may have given it a better name.
  const entry = entryOf(bare);
  const item = entry && entry.title !== id ? { ...bare, title: entry.title, year: entry.year } : bare;
  return (
    <>
      <article class="item-view unlisted">
        <Cover item={item} />
        <div class="item-title">
          <h2>{item.title}</h2>
          <p class="quiet">Not in this catalogue{info.years && `, which ends in ${info.years[1]}`}</p>
        </div>
        <div class="item-body">
          <p class="why-not">
            There is no prediction, because nobody in the data has {info.scale ? "rated" : "liked"} this {words.noun}.
            Your own {words.rating} is kept with the rest, and counts once the catalogue has it.
          </p>
          <ItemActions item={item} />
        </div>
      </article>
      {otherwise}
    </>
  );
}
