import type { JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../components/Icon.tsx";
import { useQuery } from "../use-query.ts";
import { type Asked, AskingContext } from "./asked.ts";
import { ConditionEditor } from "./ConditionEditor.tsx";
import { type Chip, chipsOf, titlesOf } from "./labels.ts";

interface Props {
  asked: Asked;
  onChange(asked: Asked): void;
  /** Scrolls its list into view for a new request. A frame must not, as its host would see that. */
  mayScroll?: boolean;
}

/** A request as chips, each of which can be removed, and changed if it is a condition. It stands in a list's section. */
export function RequestChips({ asked, onChange, mayScroll }: Props): JSX.Element | null {
  const asking = useContext(AskingContext);
  const titles = useQuery((engine) => titlesOf(engine, asked.like), [asked.like]);
  const [editing, setEditing] = useState<number | null>(null);
  const list = useRef<HTMLUListElement>(null);
  useEffect(() => {
    if (!list.current || !asking?.takeIsNew()) return;
    list.current.focus({ preventScroll: true });
    if (mayScroll) list.current.closest("section")?.scrollIntoView();
  }, [asked]);

  const chips = chipsOf(asked, titles);
  if (chips.length === 0) return null;

  function remove({ rest }: Chip): void {
    // The focus would otherwise go with the button.
    (chips.length > 1 ? list.current : list.current?.closest("section")?.querySelector("h2"))?.focus({
      preventScroll: true,
    });
    onChange(rest);
  }

  const edited = editing === null ? undefined : asked.conditions[editing];
  return (
    <>
      <ul class="chips request" aria-label="Your request" tabIndex={-1} ref={list}>
        {chips.map((chip, place) => (
          <li key={place} class={chip.isUnknown ? "wish unknown" : "wish"}>
            {chip.condition === undefined ? (
              <span>{chip.text}</span>
            ) : (
              <button
                type="button"
                aria-haspopup="dialog"
                title="Change"
                onClick={() => setEditing(chip.condition ?? null)}
              >
                {chip.text}
              </button>
            )}
            <button
              type="button"
              aria-label={`Remove: ${chip.text}`}
              onClick={({ detail }) => detail < 2 && remove(chip)}
            >
              <Icon name="close" />
            </button>
          </li>
        ))}
      </ul>
      {edited && (
        <ConditionEditor
          condition={edited}
          onChange={(next) =>
            onChange({ ...asked, conditions: asked.conditions.map((own) => (own === edited ? next : own)) })
          }
          onClose={() => setEditing(null)}
        />
      )}
    </>
  );
}
