import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { AskingContext, joined, NOTHING_ASKED, wishCount } from "./asked.ts";

/** Asks for the visitor's own list of items like this one, alone or with what they have asked for already. */
export function MoreLike({ id }: { id: string }): JSX.Element | null {
  const asking = useContext(AskingContext);
  if (!asking) return null;
  const { asked, ask } = asking;
  const alone = { ...NOTHING_ASKED, like: [id] };
  return (
    <div class="buttons">
      <button type="button" class="button" onClick={() => ask(alone)}>
        More like this, for me
      </button>
      {wishCount(asked) > 0 && !asked.like.includes(id) && (
        <button type="button" class="button" onClick={() => ask(joined(asked, alone))}>
          Add to my request
        </button>
      )}
    </div>
  );
}
