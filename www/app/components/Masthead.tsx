import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./Icon.tsx";

interface Props {
  home?: string;
  /** What the keyboard reaches before anything else. */
  first?: ComponentChildren;
  children?: ComponentChildren;
}

export function Masthead({ home = "#/", first, children }: Props): JSX.Element {
  return (
    <header class={children ? "masthead" : "masthead brand-only"}>
      {first}
      <a class="brand" href={home}>
        <Icon name="tree" />
        RecTree
      </a>
      {children}
    </header>
  );
}
