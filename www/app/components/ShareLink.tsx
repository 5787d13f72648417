import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useSession } from "../session.ts";

/** An open item is not in the address, so its link is given on request. */
export function ShareLink({ link }: { link: string }): JSX.Element {
  const { words } = useSession();
  const [state, setState] = useState<"folded" | "shown" | "copied">("folded");

  function share(): void {
    setState("shown");
    // A frame may use the clipboard only if its host says so.
    if (window !== top) return;
    navigator.clipboard?.writeText(link).then(
      () => setState("copied"),
      () => {},
    );
  }

  return (
    <>
      <button type="button" class="button" onClick={share}>
        Get a link
      </button>
      {state !== "folded" && (
        <label class="share-link quiet">
          <span role="status">{state === "copied" ? "Copied" : `Link to this ${words.noun}`}</span>
          <input readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
      )}
    </>
  );
}
