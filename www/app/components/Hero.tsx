import type { ComponentChildren, JSX } from "preact";

/** It is shown before the data has arrived, so it cannot name what the data is about. */
export function Hero({ action, children }: { action?: ComponentChildren; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="hero">
      <div>
        <h1>
          Find your next <em>favourite</em>
        </h1>
        <p class="lede">No account, no tracking. Your taste never leaves this device.</p>
        <div class="buttons">{action}</div>
      </div>
      {children}
    </div>
  );
}
