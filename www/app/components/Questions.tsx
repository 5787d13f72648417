import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Item } from "../../engine/types.ts";
import { onPress } from "../attention.ts";
import { inView } from "../in-view.ts";
import { useSession } from "../session.ts";
import { counted } from "../words.ts";
import { Empty } from "./Empty.tsx";
import { Question } from "./Question.tsx";

/** The items that one place has been given, in order. Null marks that there were no more. */
type Pile = (Item | null)[];

/**
 * The items that the model wants to hear about. Each place shows the first of its pile that has no answer, so an answer
 * changes no other place, and undoing one brings its item back.
 */
export function Questions({ count }: { count: number }): JSX.Element {
  const { engine, info, words, history, entryOf, subjectOf, change, fail } = useSession();
  const [piles, setPiles] = useState<Pile[]>(() => Array.from({ length: count }, () => []));
  const grid = useRef<HTMLUListElement>(null);
  const dealt = piles.flat().filter((item) => item !== null);
  const open = piles.map((pile) => pile.find((item) => !item || !entryOf(item)));

  useEffect(() => {
    const spent = piles.filter((_, place) => open[place] === undefined);
    if (spent.length === 0) return;
    let isCurrent = true;
    const { ratings, unseen } = history;
    const exclude = [...history.exclude, ...history.watchlist, ...dealt.map(({ item }) => item)];
    engine.ask(ratings, { count: spent.length, unseen, exclude }).then((next) => {
      if (isCurrent) setPiles(piles.map((pile) => (spent.includes(pile) ? [...pile, next.shift() ?? null] : pile)));
    }, fail);
    return () => {
      isCurrent = false;
    };
  }, [engine, history, piles]);

  async function skipThoseInView(): Promise<void> {
    const covers = await inView([...(grid.current?.querySelectorAll(".question:not(.answered) .cover") ?? [])]);
    const ids = covers.map((cover) => cover.closest("li")?.dataset.item);
    const items = dealt.filter(({ item }) => ids.includes(item));
    if (items.length === 0) return grid.current?.scrollIntoView({ block: "nearest" });
    change(`${words.unseen} ${counted(items.length, words.noun, words.plural)}`, items.map(subjectOf), {
      add: ["unseen"],
    });
  }

  const isOver = open.every((item) => item === null);
  // A film is known by its title and year, where a book or a record may need its creator.
  const hasCreator = !words.isFilm && dealt.some(({ creator }) => creator);
  return (
    <section class="questions" aria-labelledby="questions">
      <div class="section-head">
        <h2 id="questions">{info.scale ? `Rate the ${words.plural} you know` : `Pick the ${words.plural} you like`}</h2>
        <button type="button" class="button" disabled={isOver} {...onPress(skipThoseInView)}>
          None of these
        </button>
      </div>
      {isOver ? (
        <Empty title="Nothing left to ask">
          <p>You have answered for every {words.noun}.</p>
        </Empty>
      ) : (
        <ul ref={grid}>
          {piles.map((pile, place) => {
            // An answered item stays until the next has arrived.
            const item = open[place] === undefined ? pile.at(-1) : open[place];
            return item !== undefined && <Question key={place} item={item} hasCreator={hasCreator} />;
          })}
        </ul>
      )}
    </section>
  );
}
