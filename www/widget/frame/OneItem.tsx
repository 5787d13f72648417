import type { JSX } from "preact";
import { Cover } from "../../app/components/Cover.tsx";
import { ItemActions } from "../../app/components/ItemActions.tsx";
import { ItemView } from "../../app/components/ItemView.tsx";
import { useSession } from "../../app/session.ts";
import { useQuery } from "../../app/use-query.ts";
import { reachOf } from "../../app/words.ts";
import type { ItemName } from "../../engine/types.ts";
import { isImdbId } from "../../profile/entry.ts";
import { find } from "../items.ts";

interface Props {
  id: string;
  title: string;
  /** Shown in place of similar items, when the catalogue lacks this one. */
  otherwise: JSX.Element;
}

/** The item that the host's page is about. One that the catalogue lacks can still be rated. */
export function OneItem({ id, title, otherwise }: Props): JSX.Element | null {
  const { info, words, entryOf } = useSession();
  const found = useQuery((engine) => find(engine, id, title), [id, title]);
  if (found === undefined) return null;
  if (found) return <ItemView id={found.item} />;

  const bare: ItemName = { item: id, imdb: isImdbId(id) ? id : null, title: title || id, year: null };
  // An import or another page may have given it a better name.
  const entry = entryOf(bare);
  const item = entry && entry.title !== id ? { ...bare, title: entry.title, year: entry.year } : bare;
  return (
    <>
      <article class="item-view unlisted">
        <Cover item={{ ...item, genres: [] }} />
        <div class="item-title">
          <h2>{item.title}</h2>
          <p class="quiet">Not in this catalogue</p>
        </div>
        <div class="item-body">
          <p class="why-not">
            RecTree knows nothing of this {words.noun}
            {info.years ? `, which may be too new. ${reachOf(info)}` : "."} Your own {words.rating} is kept with the
            rest, and counts once the catalogue has it.
          </p>
          <ItemActions item={item} />
        </div>
      </article>
      {otherwise}
    </>
  );
}
