import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: string;
  /** What the visitor can do about it. */
  action?: ComponentChildren;
  /** Stays in view as the page scrolls. */
  pinned?: boolean;
  children: ComponentChildren;
}

export function Warning({ title, action, pinned, children }: Props): JSX.Element {
  return (
    <div class={pinned ? "warning pinned" : "warning"} role="alert">
      <p>
        <strong>{title}</strong> {children}
      </p>
      {action}
    </div>
  );
}
