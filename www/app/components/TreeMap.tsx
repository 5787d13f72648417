import type { JSX } from "preact";
import { useKept } from "../memory.ts";
import { counted } from "../words.ts";
import type { Layout, Placed } from "./tree-layout.ts";

/** The levels that an outline opens for someone who has no path yet. */
const OPEN_LEVELS = 3;

interface Props {
  layout: Layout;
  selected: Placed;
  onSelect(branch: number): void;
}

/**
 * The tree as nested lists, so that every name has the room that it needs. A wide frame draws them from left to right. A
 * narrow one makes them an outline, which is open along the visitor's path and the way to the chosen branch.
 */
export function TreeMap({ layout: { branches }, selected, onSelect }: Props): JSX.Element {
  const [isWhole, setWhole] = useKept("whole tree", false);
  const hasPath = branches.some(({ lit, from }) => lit && from);
  const leadsTo = (branch: Placed, end?: Placed): boolean => !!end && (end === branch || leadsTo(branch, end.from));
  // Each branch is named by one title that no other has taken.
  const taken = new Set<string>();

  function show(branch: Placed): JSX.Element {
    const titles = branch.from ? branch.signature.map(({ title }) => title) : ["Everyone"];
    const themes = branch.facets.map((facet) => facet.name);
    const name = `${[...themes, ...titles].join(", ")}: ${counted(branch.users, "person", "people")}`;
    const label = titles.find((title) => !taken.has(title)) ?? titles[0] ?? "";
    taken.add(label);
    const forks = branches.filter(({ from }) => from === branch);
    const isOpen = isWhole || branch.lit || leadsTo(branch, selected) || (!hasPath && branch.depth < OPEN_LEVELS);
    const looks = [branch.lit && "lit", forks[1]?.lit && "turns", forks.length === 0 ? "tip" : !isOpen && "folded"];
    return (
      <li key={branch.id} class={looks.filter(Boolean).join(" ")} style={{ "--share": Math.sqrt(branch.share) }}>
        <button
          type="button"
          title={name}
          aria-label={branch.lit ? `${name}, on your path` : name}
          aria-pressed={branch.id === selected.id}
          data-branch={branch.id}
          onClick={() => onSelect(branch.id)}
        >
          <span>
            {themes.length > 0 && <small>{themes.slice(0, 2).join(" · ")} </small>}
            <cite>{label}</cite>
          </span>
        </button>
        {forks.length > 0 && <ul>{forks.map(show)}</ul>}
      </li>
    );
  }

  return (
    <div class="tree-frame">
      <ul class="tree-map" aria-label="Branches">
        {branches.slice(0, 1).map(show)}
      </ul>
      <button type="button" class="button more" aria-pressed={isWhole} onClick={() => setWhole(!isWhole)}>
        Show all {counted(branches.length, "branch", "branches")}
      </button>
    </div>
  );
}
