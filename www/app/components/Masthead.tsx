import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./Icon.tsx";

export function Masthead({ children }: { children?: ComponentChildren }): JSX.Element {
  return (
    <header class="masthead">
      <a class="brand" href="#/">
        <Icon name="tree" />
        RecTree
      </a>
      {children}
    </header>
  );
}
