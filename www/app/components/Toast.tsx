import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { onPress } from "../attention.ts";
import { type Notice, useSession } from "../session.ts";
import { toastPlace } from "./toast-place.ts";

const SHOWN_MS = 7000;

export function Toast({ notice }: { notice: Notice | null }): JSX.Element {
  const { profile, notify } = useSession();
  const [held, setHeld] = useState<Notice | null>(null);
  useEffect(() => {
    if (!notice || held === notice) return;
    const timer = setTimeout(() => notify(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice, held, notify]);

  const toast = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState<number | null>(null);
  // It does not dodge what scrolls beneath it, since a tap that was meant for Undo would then land on that.
  useLayoutEffect(() => {
    const place = () => setTop((was) => toast.current && toastPlace(toast.current, was));
    place();
    addEventListener("resize", place);
    return () => removeEventListener("resize", place);
  }, [notice]);

  function undo(): void {
    profile.undo();
    notify({ text: "Undone" });
  }

  return (
    <div role="status">
      {notice && (
        <div ref={toast} class="toast" style={{ top: `${top ?? 0}px` }}>
          <span>{notice.text}</span>
          {notice.canUndo && (
            <button
              type="button"
              {...onPress(undo)}
              onPointerEnter={() => setHeld(notice)}
              onPointerLeave={() => setHeld(null)}
              onFocus={() => setHeld(notice)}
              onBlur={() => setHeld(null)}
            >
              Undo
            </button>
          )}
        </div>
      )}
    </div>
  );
}
