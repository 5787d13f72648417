import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { useSession } from "../session.ts";
import type { Rest } from "../use-engine.ts";

export const RestContext = createContext<Rest | null>(null);

/** In place of something that an early engine cannot answer for. */
export function Waiting(): JSX.Element {
  const { words } = useSession();
  const rest = useContext(RestContext);
  return rest?.error ? (
    <div class="loading waiting">
      <p role="alert">
        This needs all the {words.plural}, and only some could be downloaded. Your {words.rating}s are kept.
      </p>
      <button type="button" class="button" onClick={rest.retry}>
        Try again
      </button>
    </div>
  ) : (
    <div class="loading waiting">
      <p role="status">Fetching the rest of the {words.plural}…</p>
      <progress aria-label="Loading" />
    </div>
  );
}

/** Its children, once the whole data has arrived. */
export function Whole({ children }: { children: ComponentChildren }): ComponentChildren {
  return useSession().engine.isEarly ? <Waiting /> : children;
}
