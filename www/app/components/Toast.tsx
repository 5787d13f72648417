import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { onPress } from "../attention.ts";
import { type Notice, useSession } from "../session.ts";
import { toastPlace } from "./toast-place.ts";

const SHOWN_MS = 7000;
/** For this long it makes way for a view that is still filling in, as after an import. */
const SETTLING_MS = 1000;
const UNDO_KEYS = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘Z" : "Ctrl+Z";

/** A notice goes after a while. One with Undo then waits until the visitor moves on, and may need what it covers. */
function useExpiry(notice: Notice | null): void {
  const { notify } = useSession();
  useEffect(() => {
    if (!notice) return;
    const listening = new AbortController();
    function expire({ target }: Event): void {
      const undo = document.querySelector(".toast button");
      if (target !== undo && !undo?.matches(":hover, :focus")) notify(null);
    }
    const timer = setTimeout(() => {
      if (!notice.canUndo) return notify(null);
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
  useLayoutEffect(() => {
    const place = () => setTop((was) => toast.current && toastPlace(toast.current, was));
    place();
    addEventListener("resize", place);
    const filling = new ResizeObserver(place);
    filling.observe(document.body);
    const timer = setTimeout(() => filling.disconnect(), SETTLING_MS);
    return () => {
      removeEventListener("resize", place);
      filling.disconnect();
      clearTimeout(timer);
    };
  }, [notice]);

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
