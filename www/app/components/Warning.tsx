import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: string;
  /** What the visitor can do about it. */
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Warning({ title, action, children }: Props): JSX.Element {
  return (
    <div class="warning" role="alert">
      <p>
        <strong>{title}</strong> {children}
      </p>
      {action}
    </div>
  );
}
