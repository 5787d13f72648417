import type { JSX } from "preact";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../engine/types.ts";
import { useSession } from "../session.ts";
import { Empty } from "./Empty.tsx";
import { Question } from "./Question.tsx";

/** The items that the model wants to hear about. Only an answered one is ever replaced, and in its own place. */
export function Questions({ count }: { count: number }): JSX.Element {
  const session = useSession();
  const { engine, info, words, fail } = session;
  const [items, setItems] = useState<Item[] | null>(null);
  const latest = useRef({ session, items: [] as Item[], turn: Promise.resolve() }).current;
  latest.session = session;

  // One request at a time, so that two places never get the same item.
  const refill = useCallback(
    (done?: Item) => {
      latest.turn = latest.turn
        .then(async () => {
          const { ratings, exclude, watchlist, unseen } = latest.session.history;
          const shown = latest.items.map(({ item }) => item);
          const options = { count: done ? 1 : count, unseen, exclude: [...exclude, ...watchlist, ...shown] };
          const next = await engine.ask(ratings, options);
          latest.items = done ? latest.items.flatMap((item) => (item === done ? next : item)) : next;
          setItems(latest.items);
        })
        .catch(fail);
    },
    [engine, count, latest, fail],
  );
  useEffect(() => refill(), [refill]);

  function skipAll(): void {
    const open = items?.filter((item) => !session.entryOf(item)) ?? [];
    session.change(`${words.unseen} any of those`, open.map(session.subjectOf), { add: ["unseen"] });
  }

  return (
    <section class="questions" aria-labelledby="questions">
      <div class="section-head">
        <h2 id="questions">{info.scale ? `Rate the ${words.plural} you know` : `Pick the ${words.plural} you like`}</h2>
        <button type="button" class="button" onClick={skipAll} disabled={items?.length === 0}>
          None of these
        </button>
      </div>
      {items?.length === 0 ? (
        <Empty title="Nothing left to ask">
          <p>You have answered for every {words.noun}.</p>
        </Empty>
      ) : (
        <ul>
          {/* Keyed by place, so that the keyboard's focus stays where it is. */}
          {items?.map((item, place) => (
            <Question key={place} item={item} onDone={refill} />
          ))}
        </ul>
      )}
    </section>
  );
}
