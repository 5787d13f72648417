import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { onPress } from "../attention.ts";
import { type Notice, useSession } from "../session.ts";
import { coversControl, toastPlace } from "./toast-place.ts";

const SHOWN_MS = 7000;
/** For this long it makes way for a new view as that fills in, as after an import. */
const SETTLING_MS = 4000;
const UNDO_KEYS = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘Z" : "Ctrl+Z";

const isUndoAtHand = () => document.querySelector(".toast button:is(:hover, :focus)") !== null;

/** A notice goes after a while. One with Undo that is in no control's way then waits until the visitor moves on. */
function useExpiry(notice: Notice | null): void {
  const { notify } = useSession();
  useEffect(() => {
    if (!notice) return;
    const listening = new AbortController();
    function expire({ target }: Event): void {
      if (target !== document.querySelector(".toast button") && !isUndoAtHand()) notify(null);
    }
    const timer = setTimeout(() => {
      const toast = document.querySelector<HTMLElement>(".toast");
      if (!notice.canUndo || (toast && coversControl(toast) && !isUndoAtHand())) return notify(null);
      for (const name of ["click", "scroll", "input"]) {
        addEventListener(name, expire, { signal: listening.signal, capture: true });
      }
    }, SHOWN_MS);
    return () => {
      clearTimeout(timer);
      listening.abort();
    };
  }, [notice, notify]);
}

/** The usual keys undo from anywhere, but for a text box, which has its own undo, and a question that is open. */
function useUndoKeys(): void {
  const { undo } = useSession();
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const { key, ctrlKey, metaKey, shiftKey, altKey, repeat, target } = event;
      if (key.toLowerCase() !== "z" || !(ctrlKey || metaKey) || shiftKey || altKey || repeat) return;
      if ((target as Element).closest("input:read-write") || document.querySelector("dialog.narrow[open]")) return;
      event.preventDefault();
      undo();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [undo]);
}

export function Toast({ notice }: { notice: Notice | null }): JSX.Element {
  const { undo } = useSession();
  useExpiry(notice);
  useUndoKeys();

  const toast = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState<number | null>(null);
  // It does not dodge what scrolls beneath it, since a tap that was meant for Undo would then land on that.
  const place = () => setTop((was) => toast.current && toastPlace(toast.current, was));
  useLayoutEffect(place, [notice]);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const filling = new MutationObserver(place);
    let timer: number | undefined;
    function followNewView(): void {
      place();
      filling.observe(document.body, { childList: true, subtree: true });
      clearTimeout(timer);
      timer = window.setTimeout(() => filling.disconnect(), SETTLING_MS);
    }
    addEventListener("resize", place, { signal: listening.signal });
    addEventListener("hashchange", followNewView, { signal: listening.signal });
    return () => {
      listening.abort();
      filling.disconnect();
    };
  }, []);

  return (
    <div role="status">
      {notice && (
        <div ref={toast} class="toast" style={{ top: `${top ?? 0}px` }}>
          <span>{notice.text}</span>
          {notice.canUndo && (
            <>
              <button type="button" {...onPress(undo)}>
                Undo
              </button>
              <kbd>{UNDO_KEYS}</kbd>
            </>
          )}
        </div>
      )}
    </div>
  );
}
