/** Back and a reload return to the same scroll and focus. The browser cannot do that, as the views fill in late. */
import type { RefObject } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { MemoryContext } from "./memory.ts";

const CONTROLS = "a, button, input, select, summary, [tabindex='0']";
/** How long a view may take to fill in. */
const PATIENCE_MS = 10_000;

interface Place {
  top: number;
  /** A control goes by its name and not its position, so that the focus cannot come back to another item. */
  focus: { name: string; namesakesBefore: number } | null;
}

const nameOf = (control: Element) => `${control.tagName} ${control.getAttribute("aria-label") ?? control.textContent}`;
const named = (name: string) =>
  [...document.querySelectorAll<HTMLElement>(CONTROLS)].filter((control) => nameOf(control) === name);

function currentFocus(): Place["focus"] {
  const control = document.activeElement;
  if (!(control instanceof HTMLElement && control.matches(CONTROLS))) return null;
  const name = nameOf(control);
  return { name, namesakesBefore: named(name).indexOf(control) };
}

/** Tries at each change of the page, until it is there or the visitor takes over. Gives a way to stop it. */
function returnTo({ top, focus }: Place): () => void {
  const listening = new AbortController();
  const [changes, sizes] = [new MutationObserver(attempt), new ResizeObserver(attempt)];
  const timer = setTimeout(stop, PATIENCE_MS);
  let isFocused = false;
  function attempt(): void {
    scrollTo(0, top);
    const control = focus && !isFocused && named(focus.name)[focus.namesakesBefore];
    if (!control) return;
    control.focus({ preventScroll: true });
    isFocused = true;
  }
  function stop(): void {
    listening.abort();
    changes.disconnect();
    sizes.disconnect();
    clearTimeout(timer);
  }
  for (const name of ["keydown", "pointerdown", "wheel", "input", "click"]) {
    addEventListener(name, stop, { signal: listening.signal, capture: true });
  }
  changes.observe(document.body, { childList: true, subtree: true });
  sizes.observe(document.body);
  return stop;
}

/** `step` is the step of the tab's Back list. A new one starts at the top, with the focus on `main`. */
export function usePlace(step: number, main: RefObject<HTMLElement | null>): void {
  const memory = useContext(MemoryContext);
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    history.scrollRestoration = "manual";
    const name = `place ${step}`;
    const place = memory?.get(name) as Place | undefined;
    if (!isFirst.current) {
      scrollTo(0, 0);
      main.current?.focus({ preventScroll: true });
    }
    isFirst.current = false;
    const stop = place && returnTo(place);

    const listening = new AbortController();
    function note(): void {
      stop?.();
      memory?.set(name, { top: scrollY, focus: currentFocus() });
    }
    // The last two are captured, so that they come before the memory is saved.
    for (const leaving of ["popstate", "visibilitychange", "pagehide"]) {
      addEventListener(leaving, note, { signal: listening.signal, capture: true });
    }
    return () => {
      stop?.();
      listening.abort();
    };
  }, [step, memory]);
}
