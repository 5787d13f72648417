import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted } from "../words.ts";
import { Empty } from "./Empty.tsx";
import { Icon } from "./Icon.tsx";
import { Row } from "./Row.tsx";

export function Search(): JSX.Element {
  const { info, words, subjectOf } = useSession();
  const [text, setText] = useState("");
  const [open, setOpen] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const query = text.trim();
  const found = useQuery(async (engine) => (query ? engine.search(query, { count: 8 }) : null), [query]);

  useEffect(() => {
    const closeOutside = ({ target }: Event) => box.current?.contains(target as Node) || setOpen(false);
    const events = ["pointerdown", "focusin"];
    for (const name of events) addEventListener(name, closeOutside);
    return () => {
      for (const name of events) removeEventListener(name, closeOutside);
    };
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const stops = [...(box.current?.querySelectorAll<HTMLElement>("input, a") ?? [])];
    // From a rating control, the arrows go on from its row.
    const from = (event.target as Element).closest("li")?.querySelector("a") ?? input.current;
    const at = stops.indexOf(from as HTMLElement);
    if (event.key === "Escape") {
      setText("");
      input.current?.focus();
    } else if (event.key === "ArrowDown" || (event.key === "Enter" && at === 0)) stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else return;
    event.preventDefault();
  }

  const results = open && query ? found : null;
  return (
    // biome-ignore lint/a11y/useSemanticElements: <search> is newer than the oldest browsers that run the page
    <div class="search" role="search" ref={box} onKeyDown={onKeyDown}>
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label={`Search ${words.plural}`}
        placeholder={`Search ${words.plural}`}
        maxLength={200}
        autocomplete="off"
        // A browser's spelling checker may send what is typed to its maker.
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          setOpen(true);
        }}
        onFocus={({ currentTarget }) => {
          setOpen(true);
          currentTarget.select();
        }}
      />
      <span class="hidden" aria-live="polite">
        {results && counted(results.length, "result")}
      </span>
      {results && (
        // A control that is clicked lets the focus go, and the keys should still reach the results.
        // biome-ignore lint/a11y: this only keeps the focus, and is no control
        <div class="results" tabIndex={-1} onClick={({ detail, currentTarget }) => detail > 0 && currentTarget.focus()}>
          {results.length > 0 ? (
            <ul aria-label="Search results">
              {results.map((item) => (
                <Row key={item.item} item={item} subject={subjectOf(item)} />
              ))}
            </ul>
          ) : (
            <Empty title={`No ${words.noun} found`}>
              <p>Try fewer words. {info.years && `This catalogue ends in ${info.years[1]}.`}</p>
            </Empty>
          )}
        </div>
      )}
    </div>
  );
}
