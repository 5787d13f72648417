import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./Icon.tsx";

export function Masthead({ home = "#/", children }: { home?: string; children?: ComponentChildren }): JSX.Element {
  return (
    <header class="masthead">
      <a class="brand" href={home}>
        <Icon name="tree" />
        RecTree
      </a>
      {children}
    </header>
  );
}
