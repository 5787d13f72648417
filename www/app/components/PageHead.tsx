import type { ComponentChildren, JSX } from "preact";

interface Props {
  title: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageHead({ title, actions, children }: Props): JSX.Element {
  return (
    <div class="page-head">
      <div>
        <h1>{title}</h1>
        {children && <p class="lede">{children}</p>}
      </div>
      {actions && <div class="buttons">{actions}</div>}
    </div>
  );
}
