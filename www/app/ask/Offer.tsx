import type { JSX } from "preact";
import type { Engine } from "../../engine/types.ts";
import { useSession } from "../session.ts";
import { type Asked, type Asking, askedOf, joined, wishCount } from "./asked.ts";
import { chipsOf, type Titles, titlesOf } from "./labels.ts";

/** What the text in the search box means as a request. */
export interface Reading {
  asked: Asked;
  titles: Titles;
  /** False for a title or a name, for which the results come first. */
  isRequest: boolean;
}

/** Null where the text is only worth searching for. */
export async function read(engine: Engine, text: string): Promise<Reading | null> {
  const understood = await engine.understand(text);
  const { options, unknown, isRequest } = understood;
  if (!isRequest && (options.conditions.length === 0 || unknown.length > 0)) return null;
  return { asked: askedOf(understood), titles: await titlesOf(engine, options.like), isRequest };
}

/** Offers the visitor's own list within a request, above the results of the search. */
export function Offer({
  reading,
  current,
  onAsk,
}: {
  reading: Reading;
  current: Asked;
  onAsk: Asking["ask"];
}): JSX.Element {
  const { words } = useSession();
  const { asked, titles, isRequest } = reading;
  return (
    <div class="offer">
      <button type="button" class={isRequest ? "take first" : "take"} onClick={() => onAsk(asked)}>
        <b>Pick {words.plural} for me:</b>{" "}
        {chipsOf(asked, titles).map(({ text, isUnknown }, place) => (
          <span key={place} class={isUnknown ? "wish unknown" : "wish"}>
            {text}{" "}
          </span>
        ))}
      </button>
      {wishCount(current) > 0 && (
        <button type="button" class="button" onClick={() => onAsk(joined(current, asked))}>
          Add to my request
        </button>
      )}
    </div>
  );
}
