import type { JSX } from "preact";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted } from "../words.ts";
import { layOut, type Placed } from "./tree-layout.ts";

/** The real tree in small, as a fan, with the visitor's path lit. */
export function Sapling(): JSX.Element | null {
  const { history, info } = useSession();
  const layout = useQuery(async (engine) => layOut(await engine.tree(history.ratings)), [history], { canWait: true });
  if (!layout) return null;

  const point = (across: number, depth: number): string => {
    const [turn, reach] = [(across - 0.5) * 2.7, (depth / layout.depth) * 100];
    return `${130 + 1.25 * reach * Math.sin(turn)} ${106 - reach * Math.cos(turn)}`;
  };
  const curve = ({ from, across, depth }: Placed): string =>
    from
      ? `M${point(from.across, from.depth)}C${point(from.across, depth - 0.5)} ${point(across, depth - 0.5)} ${point(across, depth)}`
      : "M130 122V106";
  const lit = layout.branches.filter((branch) => branch.lit);
  const end = lit.at(-1);
  return (
    <a class="sapling" href="#/tree">
      <svg class="branches" viewBox="0 0 260 126" aria-hidden="true">
        {layout.branches.map((branch) => (
          <path key={branch.id} d={curve(branch)} stroke-width={0.5 + 4.5 * Math.sqrt(branch.share)} />
        ))}
        {lit.map((branch) => (
          <path
            key={`lit ${branch.id}`}
            class="lit"
            pathLength={1}
            d={curve(branch)}
            stroke-width={1.5 + 4 * Math.sqrt(branch.share)}
          />
        ))}
        {end && <path class="lit" d={`M${point(end.across, end.depth)}h0.01`} stroke-width={9} />}
      </svg>
      <span>
        {end?.from ? "Your branch among" : "A tree of"} {counted(info.users, "person", "people")}
      </span>
    </a>
  );
}
