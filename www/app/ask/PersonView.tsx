import type { JSX } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Item, Term } from "../../engine/types.ts";
import { useSteady } from "../attention.ts";
import { Row } from "../components/Row.tsx";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted, dotted, estimate } from "../words.ts";
import { AskingContext, NOTHING_ASKED } from "./asked.ts";

/** More than anyone has made. */
const ALL = 1000;

/** One maker's or actor's items: those that are new to the visitor in the visitor's order, and then the others. */
export function PersonView({ name, onBack }: { name: string; onBack(): void }): JSX.Element {
  const { info, words, history, subjectOf } = useSession();
  const asking = useContext(AskingContext);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.closest("dialog")?.scrollTo(0, 0);
  }, [name]);
  const latest = useQuery(
    async (engine) => {
      const options = { conditions: [{ anyOf: [{ person: name }] }], count: ALL };
      const [picks, all] = await Promise.all([
        engine.recommend(history.ratings, {
          ...options,
          exclude: history.exclude,
          sort: info.scale ? "predicted" : "best",
        }),
        engine.search(name, options),
      ]);
      const picked = new Set(picks.map(({ item }) => item));
      const given = new Map(history.ratings.map(({ item, rating }) => [item, rating]));
      const ratingOf = ({ item }: Item) => given.get(item) ?? -Number.MAX_SAFE_INTEGER;
      const others = all.filter(({ item }) => !picked.has(item)).sort((a, b) => ratingOf(b) - ratingOf(a));
      return { picks, others };
    },
    [name, history],
  );
  const [view, attention] = useSteady(latest, name);

  const all = view ? [...view.picks, ...view.others] : [];
  const made = all.filter(({ creators }) => creators.includes(name)).length;
  const acted = all.filter(({ cast }) => cast.includes(name)).length;
  const asker = (label: string, term: Term) =>
    asking && (
      <button
        type="button"
        class="button"
        onClick={() => asking.ask({ ...NOTHING_ASKED, conditions: [{ anyOf: [term] }] })}
      >
        {label}
      </button>
    );
  const rows = (title: string, items: (Item & { prediction?: number | null })[]) =>
    items.length > 0 && (
      <>
        <h3>{title}</h3>
        <ul aria-label={title}>
          {items.map(({ prediction, ...item }) => (
            <Row
              key={item.item}
              item={item}
              subject={subjectOf(item)}
              reason={
                info.scale && typeof prediction === "number"
                  ? `Predicted for you: ${estimate(prediction, info.scale)}`
                  : null
              }
            />
          ))}
        </ul>
      </>
    );
  return (
    <article class="person">
      <div class="item-title">
        <h2 ref={heading} tabIndex={-1}>
          {name}
        </h2>
        <p class="quiet">
          {dotted([
            made > 0 && `${words.isFilm ? "Directed" : "Made"} ${counted(made, words.noun, words.plural)} here`,
            acted > 0 && `Stars in ${acted}`,
          ])}
        </p>
      </div>
      <div class="buttons">
        <button type="button" class="button" onClick={onBack}>
          Back to the {words.noun}
        </button>
        {asker("By people who have worked with them", { workedWith: name })}
      </div>
      <div {...attention}>
        {view && rows("New to you, best first", view.picks)}
        {view && rows("The others", view.others)}
      </div>
    </article>
  );
}
