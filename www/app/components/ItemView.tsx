import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { isRated } from "../../profile/entry.ts";
import { Chain } from "../ask/Chain.tsx";
import { MoreLike } from "../ask/MoreLike.tsx";
import { outsideLinks } from "../outside-links.ts";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted, dotted, lengthText, makersOf, priceOf } from "../words.ts";
import { Against, Because } from "./Because.tsx";
import { Cover } from "./Cover.tsx";
import { Credits, LabelledNote, type Leads } from "./Credits.tsx";
import { Empty } from "./Empty.tsx";
import { EstimatedNote } from "./Estimated.tsx";
import { Forecast } from "./Forecast.tsx";
import { Icon } from "./Icon.tsx";
import { ItemActions } from "./ItemActions.tsx";
import { ItemLink } from "./ItemLink.tsx";
import { ShareLink } from "./ShareLink.tsx";
import { Shares } from "./Shares.tsx";
import { Whole } from "./Whole.tsx";

interface Props {
  id: string;
  /** A link that opens this view. */
  link?: string;
  /** Without them the view is brief: it has no credits, no sum and no links. */
  leads?: Leads;
}

/** Everything about one item. */
export function ItemView({ id, link, leads }: Props): JSX.Element | null {
  const { info, words, history, profile, entryOf } = useSession();
  const latest = useQuery(
    async (engine) => {
      const { state } = profile;
      const [item] = await engine.items([id]);
      if (!item) return null;
      // What the other ratings say about it, even when it is rated.
      const others = history.ratings.filter((rating) => rating.item !== item.item && rating.item !== item.imdb);
      const [why, similar] = await Promise.all([engine.explain(others, id), engine.similar(id, { count: 6 })]);
      return { item, why, similar, engine, state };
    },
    [id, history],
  );
  // A later engine knows more of the item, which would move the controls. So the item stays as it was first shown, and
  // the rest changes only with the profile.
  const shown = useRef(latest);
  const last = shown.current?.item.item === latest?.item.item ? shown.current : undefined;
  if (!last || !latest) shown.current = latest;
  else if (latest.engine === last.engine || latest.state !== last.state) shown.current = { ...latest, item: last.item };
  const view = shown.current;
  if (view === undefined) return null;
  if (view === null)
    return (
      <Whole>
        <Empty title={`That ${words.noun} is not in this catalogue`} />
      </Whole>
    );

  const { item, why, similar } = view;
  return (
    <article class="item-view">
      <Cover item={item} />
      <div class="item-title">
        <h2>{item.title}</h2>
        <p class="quiet">
          {dotted([
            priceOf(item, info),
            item.year,
            makersOf(item),
            item.minutes && lengthText(item.minutes),
            item.genres.slice(0, 8).join(", "),
            !item.estimated && counted(item.raters, words.rating),
            !item.available && "Not available",
          ])}
        </p>
      </div>
      {item.summary && <p class="summary">{item.summary}</p>}
      <div class="item-body">
        <Forecast of={why} who={isRated(entryOf(item)) ? "Your other ratings predict" : "Predicted for you"} />
        {why.low ? <Against why={why} /> : <Because reasons={why.because} />}
        <ItemActions item={item} />
      </div>
      <div class="item-more">
        {item.estimated && <EstimatedNote />}
        {leads ? (
          <>
            <MoreLike id={item.item} />
            {!isRated(entryOf(item)) && <Chain id={item.item} onPerson={leads.onPerson} />}
            <Shares why={why} />
            <Credits item={item} {...leads} />
            <div class="buttons">
              {outsideLinks(item, words).map(([name, href]) => (
                <a key={name} class="button" href={href} target="_blank" rel="noreferrer">
                  {name} <Icon name="out" />
                </a>
              ))}
              {link && <ShareLink link={link} />}
            </div>
          </>
        ) : (
          <LabelledNote item={item} />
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
