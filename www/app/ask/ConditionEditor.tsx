import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Condition, Term } from "../../engine/types.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Icon } from "../components/Icon.tsx";
import { useSession } from "../session.ts";
import { conditionOf, termsOf } from "./asked.ts";
import { conditionText, type Ends, termText } from "./labels.ts";

const RANGES = { year: "Year", minutes: "Minutes", price: "Price" };

interface Props {
  condition: Condition;
  /** Called at every change, so that the list behind follows. */
  onChange(condition: Condition): void;
  onClose(): void;
}

export function ConditionEditor({ condition, onChange, onClose }: Props): JSX.Element {
  const { engine, fail } = useSession();
  const [problem, setProblem] = useState("");
  const more = useRef<HTMLInputElement>(null);
  const terms = termsOf(condition);
  const isNegative = "noneOf" in condition;
  const setTerms = (next: Term[]) => onChange(conditionOf(next, isNegative));

  async function add(input: HTMLInputElement): Promise<void> {
    const { options, unknown } = await engine.understand(input.value);
    const added = options.conditions.flatMap((own) => ("anyOf" in own ? own.anyOf : []));
    if (unknown.length > 0) return setProblem(`Not understood: “${unknown.join("”, “")}”`);
    if (added.length === 0 || options.conditions.length > 1 || options.like.length > 0) {
      return setProblem("Give one genre, tag, person, language, period or length.");
    }
    setTerms([...terms, ...added.filter((term) => !terms.some((own) => termText(own) === termText(term)))]);
    setProblem("");
    input.value = "";
  }

  function drop(term: Term, button: HTMLElement): void {
    button.closest("ul")?.focus({ preventScroll: true });
    setTerms(terms.filter((own) => own !== term));
  }

  const side = (name: string, isIt: boolean) => (
    <button
      type="button"
      class="chip"
      aria-pressed={isNegative === isIt}
      onClick={() => onChange(conditionOf(terms, isIt))}
    >
      {name}
    </button>
  );
  return (
    <Dialog label="Change a condition" narrow onClose={onClose}>
      <div class="condition">
        <h2>{conditionText(condition)}</h2>
        <div class="chips">
          {side("Wanted", false)}
          {side("Not wanted", true)}
        </div>
        <ul tabIndex={-1} aria-label="Alternatives">
          {terms.map((term, place) => (
            // A row's fields keep what is typed in them, so they start afresh when the rows move.
            <li key={`${place} of ${terms.length}`}>
              <TermFields term={term} onChange={(next) => setTerms(terms.map((own) => (own === term ? next : own)))} />
              {terms.length > 1 && (
                <button
                  type="button"
                  class="tool"
                  aria-label={`Remove: ${termText(term)}`}
                  onClick={({ currentTarget }) => drop(term, currentTarget)}
                >
                  <Icon name="close" />
                </button>
              )}
            </li>
          ))}
        </ul>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (more.current) add(more.current).catch(fail);
          }}
        >
          <input
            ref={more}
            aria-label="Another alternative"
            placeholder="Or…"
            maxLength={100}
            autocomplete="off"
            spellcheck={false}
          />
          <button type="submit" class="button">
            Add
          </button>
        </form>
        <p class="error" aria-live="polite">
          {problem}
        </p>
        <button
          type="button"
          class="button primary"
          onClick={({ currentTarget }) => currentTarget.closest("dialog")?.close()}
        >
          Done
        </button>
      </div>
    </Dialog>
  );
}

function TermFields({ term, onChange }: { term: Term; onChange(term: Term): void }): JSX.Element {
  const [field, value] = Object.entries(term)[0] as [keyof typeof RANGES, Ends | string];
  if (typeof value === "string" || !(field in RANGES)) return <span>{termText(term)}</span>;
  const end = (side: 0 | 1, label: string) => (
    <input
      inputMode={field === "price" ? "decimal" : "numeric"}
      aria-label={`${RANGES[field]} ${label}`}
      placeholder="any"
      maxLength={9}
      defaultValue={String(value[side] ?? "")}
      onInput={({ currentTarget }) => {
        const typed = currentTarget.value.trim().replace(",", ".");
        // What is half typed sets no limit yet.
        const number = (field === "year" ? /^\d{4}$/ : /^\d+(\.\d*)?$/).test(typed) ? Number(typed) : null;
        onChange({ [field]: side === 0 ? [number, value[1]] : [value[0], number] } as Term);
      }}
    />
  );
  return (
    <span class="ends">
      {RANGES[field]} {end(0, "from")} to {end(1, "to")}
    </span>
  );
}
