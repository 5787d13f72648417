import type { JSX } from "preact";
import { Icon } from "../../app/components/Icon.tsx";
import { useSession } from "../../app/session.ts";
import { useQuery } from "../../app/use-query.ts";
import type { Step, Trail } from "../../profile/trail.ts";

/** What the site has said that the visitor viewed and bought, for them to see and erase. */
export function Remembered({ trail, steps }: { trail: Trail; steps: Step[] }): JSX.Element {
  const { words } = useSession();
  const titles = useQuery(
    async (engine) => {
      const items = await engine.items(steps.map(([, id]) => id));
      return new Map(steps.map(([, id], at) => [id, items[at]?.title]));
    },
    [steps],
  );

  function forget(button: HTMLElement, ids: string[]): void {
    // What has the focus is about to go.
    button.closest("section")?.focus({ preventScroll: true });
    trail.forget(ids);
  }

  const all = steps.map(([, id]) => id);
  return (
    <section class="panel remembered" aria-labelledby="remembered" tabIndex={-1}>
      <h2 id="remembered">Viewed and bought</h2>
      <p class="quiet">
        {steps.length > 0
          ? `This site named these ${words.plural} as you browsed. They steer your picks, and are kept in this browser alone.`
          : "Nothing is remembered."}
      </p>
      {steps.length > 0 && (
        <>
          <div class="buttons">
            <button type="button" class="button danger" onClick={({ currentTarget }) => forget(currentTarget, all)}>
              Forget them all
            </button>
          </div>
          <ul>
            {steps.map(([deed, id]) => (
              <li key={id}>
                <span>{titles?.get(id) ?? id}</span>
                <span class="quiet">{deed}</span>
                <button
                  type="button"
                  class="tool"
                  aria-label={`Forget ${titles?.get(id) ?? id}`}
                  onClick={({ currentTarget }) => forget(currentTarget, [id])}
                >
                  <Icon name="close" />
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
