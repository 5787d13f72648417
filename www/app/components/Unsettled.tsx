import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GivenRating, Item } from "../../engine/types.ts";
import { amend, combine, type Edits, REMOVE } from "../../profile/edits.ts";
import type { Entry } from "../../profile/entry.ts";
import { picked, rejecting } from "../../profile/plan.ts";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted, givenText } from "../words.ts";
import { Doubt, describeCandidate } from "./Doubt.tsx";

/** By an entry's id: the option that is chosen, and what choosing it does. */
type Answers = ReadonlyMap<string, { place: number; edits(): Edits }>;

/** Entries that wait for the visitor's word: which item they are, or which of two ratings is right. */
export function Unsettled({ entries }: { entries: Entry[] }): JSX.Element {
  const { placements, history, apply } = useSession();
  const [answers, setAnswers] = useState<Answers>(new Map());
  const questions = useQuery(
    (engine) =>
      Promise.all(
        entries.map(async (entry) => {
          const found = await engine.items(placements.placeOf(entry).candidates);
          return { entry, candidates: found.filter((item) => item !== null) };
        }),
      ),
    [history, entries.map(({ id }) => id).join()],
  );

  function pick(entry: Entry, item: Item | null, candidates: Item[]): Edits {
    if (!item) return [[entry.id, (now) => now && rejecting(now, candidates)]];
    const moved = picked(entry, item, placements);
    const add = (now: Entry | undefined) => (now ? combine(now, moved, placements.converter.isSame) : moved);
    return [
      [entry.id, REMOVE],
      [placements.entryOf(item)?.id ?? moved.id, add],
    ];
  }

  function ask({ entry, candidates }: { entry: Entry; candidates: Item[] }): JSX.Element {
    const { id, title, year, rating, disputed = [] } = entry;
    function choice<Option>(options: Option[], editsOf: (option: Option) => Edits) {
      return {
        title: (title || id) + (year === null ? "" : ` (${year})`),
        options,
        isChosen: (option: Option) => options.indexOf(option) === answers.get(id)?.place,
        onChoose: (option: Option) =>
          setAnswers(new Map(answers).set(id, { place: options.indexOf(option), edits: () => editsOf(option) })),
      };
    }
    if (candidates.length > 0) {
      const which = choice([...candidates, null], (item) => pick(entry, item, candidates));
      return <Doubt {...which} note="Which did you mean?" describe={describeCandidate} />;
    }
    const keep = (rating: GivenRating) => [amend({ id, title, year }, { rating })];
    const describe = (each: GivenRating): [string, string?] => [
      givenText(each),
      each === rating ? "counts for now" : "",
    ];
    return (
      <Doubt
        {...choice(rating ? [rating, ...disputed] : disputed, keep)}
        note="Which rating is right?"
        describe={describe}
      />
    );
  }

  const given = questions?.flatMap(({ entry }) => answers.get(entry.id) ?? []) ?? [];
  function save(): void {
    setAnswers(new Map());
    void apply(
      `Saved ${counted(given.length, "answer")}`,
      given.flatMap(({ edits }) => edits()),
    );
  }

  return (
    <>
      <ul class="lines">
        {questions?.map((question) => (
          <li key={question.entry.id}>{ask(question)}</li>
        ))}
      </ul>
      <button type="button" class="button primary" disabled={given.length === 0} onClick={save}>
        Save my answers
      </button>
    </>
  );
}
