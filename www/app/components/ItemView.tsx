import type { JSX } from "preact";
import type { Item } from "../../engine/types.ts";
import { isRated } from "../../profile/entry.ts";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted, factsOf } from "../words.ts";
import { Because } from "./Because.tsx";
import { Cover } from "./Cover.tsx";
import { Empty } from "./Empty.tsx";
import { Forecast } from "./Forecast.tsx";
import { Icon } from "./Icon.tsx";
import { ItemActions } from "./ItemActions.tsx";
import { ItemLink } from "./ItemLink.tsx";
import { ShareLink } from "./ShareLink.tsx";
import { Shares } from "./Shares.tsx";

function linksOf({ imdb, link }: Item): [name: string, href: string][] {
  const links: [string, string][] = [];
  if (link && /^https?:\/\//i.test(link)) links.push(["More about it", link]);
  if (imdb)
    links.push(["IMDb", `https://www.imdb.com/title/${imdb}/`], ["Letterboxd", `https://letterboxd.com/imdb/${imdb}/`]);
  return links;
}

interface Props {
  id: string;
  /** A link that opens this view. */
  link?: string;
  /** Leaves out the sum and the links. */
  brief?: boolean;
}

/** Everything about one item. */
export function ItemView({ id, link, brief }: Props): JSX.Element | null {
  const { words, history, entryOf } = useSession();
  const view = useQuery(
    async (engine) => {
      const [item] = await engine.items([id]);
      if (!item) return null;
      // What the other ratings say about it, even when it is rated.
      const others = history.ratings.filter((rating) => rating.item !== item.item && rating.item !== item.imdb);
      const [why, similar] = await Promise.all([engine.explain(others, id), engine.similar(id, { count: 6 })]);
      return { item, why, similar };
    },
    [id, history],
  );
  if (view === undefined) return null;
  if (view === null) return <Empty title={`That ${words.noun} is not in this catalogue`} />;

  const { item, why, similar } = view;
  return (
    <article class="item-view">
      <Cover item={item} />
      <div class="item-title">
        <h2>{item.title}</h2>
        <p class="quiet">{factsOf(item, 8)}</p>
        <p class="quiet">
          {counted(item.raters, words.rating)} {!item.available && "· Not available"}
        </p>
      </div>
      <div class="item-body">
        <Forecast of={why} who={isRated(entryOf(item)) ? "Your other ratings predict" : "Predicted for you"} />
        <Because reasons={why.because} />
        <ItemActions item={item} />
        {!brief && (
          <>
            <Shares why={why} />
            <div class="buttons">
              {linksOf(item).map(([name, href]) => (
                <a key={name} class="button" href={href} target="_blank" rel="noreferrer">
                  {name} <Icon name="out" />
                </a>
              ))}
              {link && <ShareLink link={link} />}
            </div>
          </>
        )}
      </div>
      {similar.length > 0 && (
        <div class="similar">
          <h3>Similar {words.plural}</h3>
          <ul>
            {similar.map((other) => (
              <li key={other.item}>
                <ItemLink item={other}>
                  <Cover item={other} />
                </ItemLink>
              </li>
            ))}
          </ul>
        </div>
      )}
    </article>
  );
}
