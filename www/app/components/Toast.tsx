import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Notice, useSession } from "../session.ts";

const SHOWN_MS = 7000;

export function Toast({ notice }: { notice: Notice | null }): JSX.Element {
  const { profile, notify } = useSession();
  const [held, setHeld] = useState<Notice | null>(null);
  useEffect(() => {
    if (!notice || held === notice) return;
    const timer = setTimeout(() => notify(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice, held, notify]);

  function undo(): void {
    profile.undo();
    notify({ text: "Undone" });
  }

  return (
    <div class="toasts" role="status">
      {notice && (
        <div class="toast">
          <span>{notice.text}</span>
          {notice.canUndo && (
            <button
              type="button"
              onClick={undo}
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
