import type { JSX } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Asked, AskingContext } from "../ask/asked.ts";
import { Offer, read } from "../ask/Offer.tsx";
import { useKept } from "../memory.ts";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted } from "../words.ts";
import { Icon } from "./Icon.tsx";
import { SearchResults } from "./SearchResults.tsx";
import { Waiting } from "./Whole.tsx";

const FIRST = 8;
const MORE = 24;

/** A search that starts elsewhere in the page. Each is a new object, so that the same text can be asked for twice. */
export interface SearchRequest {
  text: string;
}

export function Search({ request }: { request: SearchRequest | null }): JSX.Element {
  const { engine, words, fail } = useSession();
  const asking = useContext(AskingContext);
  const [text, setText] = useKept("search", "");
  const [count, setCount] = useKept("search length", FIRST);
  const [open, setOpen] = useKept("search is open", false);
  const box = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const query = text.trim();
  // One more than is shown tells whether there are more.
  const found = useQuery(
    async (engine) => {
      if (!query || engine.isEarly) return null;
      const [items, reading] = await Promise.all([
        engine.search(query, { count: count + 1 }),
        asking && read(engine, query),
      ]);
      return { query, count, items, reading };
    },
    [query, count],
  );

  function seek(sought: string): void {
    setText(sought);
    setCount(FIRST);
    setOpen(true);
    box.current?.querySelector(".results")?.scrollTo(0, 0);
  }

  useLayoutEffect(() => {
    if (!request) return;
    seek(request.text);
    // Not the text box, for which a phone would cover the results with its keyboard.
    box.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [request]);

  useEffect(() => {
    // The results wait behind the sheet of one of them.
    const isInside = (target: Element) => box.current?.contains(target) || target.closest("dialog");
    const closeOutside = ({ target }: Event) => (target instanceof Element && isInside(target)) || setOpen(false);
    const events = ["pointerdown", "focusin"];
    for (const name of events) addEventListener(name, closeOutside);
    return () => {
      for (const name of events) removeEventListener(name, closeOutside);
    };
  }, []);

  function showMore(): void {
    // The button may go, and the keys should go on from the last result.
    [...(box.current?.querySelectorAll("a") ?? [])].at(-1)?.focus({ preventScroll: true });
    setCount(count + MORE);
  }

  function ask(asked: Asked): void {
    setOpen(false);
    asking?.ask(asked);
  }

  /** Enter makes a request, or else goes to the first result. It may come before the answer to the last letter. */
  async function enter(): Promise<void> {
    if (engine.isEarly) return;
    const reading = found?.query === query ? found.reading : asking && (await read(engine, query));
    if (reading?.isRequest) ask(reading.asked);
    else box.current?.querySelector("a")?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const stops = [...(box.current?.querySelectorAll<HTMLElement>("input, .first, a, .more") ?? [])];
    // From a rating control, the arrows go on from its row.
    const target = event.target as Element;
    const from = target.closest("li")?.querySelector("a") ?? target.closest(".first, .more") ?? input.current;
    const at = stops.indexOf(from as HTMLElement);
    if (event.key === "Escape") {
      setText("");
      input.current?.focus();
    } else if (event.key === "Enter" && target === input.current) enter().catch(fail);
    else if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else return;
    event.preventDefault();
  }

  const shown = open && query ? found : null;
  const results = shown?.items.slice(0, shown.count);
  return (
    // biome-ignore lint/a11y/useSemanticElements: <search> is newer than the oldest browsers that run the page
    <div class="search" role="search" tabIndex={-1} ref={box} onKeyDown={onKeyDown}>
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        aria-label={`Search ${words.plural}`}
        placeholder={`Search ${words.plural}${asking ? ", or ask" : ""}`}
        maxLength={200}
        autocomplete="off"
        // A browser's spelling checker may send what is typed to its maker.
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => seek(currentTarget.value)}
        onFocus={({ currentTarget }) => {
          setOpen(true);
          currentTarget.select();
          // The engine makes its indexes at the first search, which should be over before anything is typed.
          if (asking && !engine.isEarly) engine.understand("like qqq, about qqq").catch(fail);
        }}
      />
      <span class="hidden" aria-live="polite">
        {shown?.reading?.isRequest && "Press Enter to ask for this. "}
        {results && counted(results.length, "result")}
      </span>
      {open && query && engine.isEarly && (
        <div class="results">
          <Waiting />
        </div>
      )}
      {shown && results && (
        // A control that is clicked lets the focus go, and the keys should still reach the results.
        // biome-ignore lint/a11y: this only keeps the focus, and is no control
        <div class="results" tabIndex={-1} onClick={({ detail, currentTarget }) => detail > 0 && currentTarget.focus()}>
          {asking && shown.reading && <Offer reading={shown.reading} current={asking.asked} onAsk={ask} />}
          {(results.length > 0 || !shown.reading) && (
            <SearchResults results={results} onMore={shown.items.length > shown.count ? showMore : null} />
          )}
        </div>
      )}
    </div>
  );
}
