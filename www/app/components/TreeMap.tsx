import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted } from "../words.ts";
import type { Layout, Placed } from "./tree-layout.ts";

const ROW = 26;
/** The root's column, as a part of another's width. */
const ROOT = 0.55;
/** The part of a column that the fork takes, before the name. */
const FORK = 0.2;

interface Props {
  layout: Layout;
  selected: Placed;
  onSelect(branch: number): void;
}

/** The tree from left to right, with each branch's name written along it. */
export function TreeMap({ layout, selected, onSelect }: Props): JSX.Element {
  const { branches, tips, depth } = layout;
  const height = Math.max(tips, 6) * ROW;
  const x = (column: number) => (Math.max(0, column - 1 + ROOT) / (depth + ROOT)) * 100;
  const y = ({ across }: Placed) => across * height + ROW / 2;
  const start = (branch: Placed) => x(branch.from ? branch.depth + FORK : 0);

  function line(branch: Placed): string {
    const [fork, middle] = [x(branch.depth), x(branch.depth + FORK / 2)];
    const from = y(branch.from ?? branch);
    const bend = branch.from ? `C${middle} ${from} ${middle} ${y(branch)} ${start(branch)} ${y(branch)}` : "";
    return `M${fork} ${from}${bend}H${x(branch.depth + 1)}`;
  }

  // Where the picture is larger than its frame, the frame follows the chosen branch.
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const name = frame.current?.querySelector<HTMLElement>(`[data-branch="${selected.id}"]`);
    if (!name || !frame.current) return;
    const { clientWidth, clientHeight } = frame.current;
    frame.current.scrollTo(name.offsetLeft + (name.offsetWidth - clientWidth) / 2, name.offsetTop - clientHeight / 2);
  }, [selected.id]);

  // There is room for one title on a branch, so each takes one that no other has taken.
  const taken = new Set<string>();

  return (
    <div class="tree-frame" ref={frame}>
      <div class="tree-map" style={{ height: `${height + 6}px`, minWidth: `${(depth + ROOT) * 140}px` }}>
        <svg class="branches" viewBox={`0 0 100 ${height + 6}`} preserveAspectRatio="none" aria-hidden="true">
          {[...branches.filter(({ lit }) => !lit), ...branches.filter(({ lit }) => lit)].map((branch) => (
            <path
              key={branch.id}
              class={branch.lit ? "lit" : undefined}
              d={line(branch)}
              stroke-width={(branch.lit ? 1.5 : 0) + 6 * Math.sqrt(branch.share)}
            />
          ))}
        </svg>
        {branches.map((branch) => {
          const titles = branch.from ? branch.signature.map(({ title }) => title) : ["Everyone"];
          const name = `${titles.join(", ")}: ${counted(branch.users, "person", "people")}`;
          const label = titles.find((title) => !taken.has(title)) ?? titles[0] ?? "";
          taken.add(label);
          const width = `${x(branch.depth + 1) - start(branch)}%`;
          return (
            <button
              key={branch.id}
              type="button"
              class={branch.lit ? "lit" : undefined}
              style={{ left: `${start(branch)}%`, top: `${y(branch) - 25}px`, width }}
              title={name}
              aria-label={branch.lit ? `${name}, on your path` : name}
              aria-pressed={branch.id === selected.id}
              data-branch={branch.id}
              onClick={() => onSelect(branch.id)}
            >
              {label}
            </button>
          );
        })}
      </div>
    </div>
  );
}
