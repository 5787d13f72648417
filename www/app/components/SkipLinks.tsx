import type { JSX } from "preact";

/** The keyboard's first stops, each a name and the selector of where it leads. Buttons, as a fragment names a view. */
export function SkipLinks({ to }: { to: [name: string, selector: string][] }): JSX.Element {
  return (
    <>
      {to.map(([name, selector]) => (
        <button
          key={name}
          type="button"
          class="button primary skip"
          onClick={() => document.querySelector<HTMLElement>(selector)?.focus()}
        >
          Skip to {name}
        </button>
      ))}
    </>
  );
}
