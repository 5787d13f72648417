import type { Branch, TreeView } from "../../engine/types.ts";

export interface Placed extends Branch {
  depth: number;
  /** Its place across the tree, from 0 to 1. */
  across: number;
  from: Placed | undefined;
  /** Its part of all the users, from 0 to 1. */
  share: number;
  lit: boolean;
}

export interface Layout {
  /** In depth-first order. */
  branches: Placed[];
  depth: number;
}

/** Spreads the tips evenly, with each branch midway between its children. */
export function layOut({ branches, path }: TreeView): Layout {
  const placed: Placed[] = [];
  let tips = 0;
  function place(branch: Branch, from?: Placed): number {
    const share = branch.users / (branches[0]?.users || 1);
    const node = { ...branch, from, share, depth: from ? from.depth + 1 : 0, across: 0, lit: path.includes(branch.id) };
    placed.push(node);
    const children = branches.filter(({ parent }) => parent === branch.id).map((child) => place(child, node));
    node.across = children.length > 0 ? children.reduce((sum, at) => sum + at) / children.length : tips++ + 0.5;
    return node.across;
  }
  if (branches[0]) place(branches[0]);
  for (const node of placed) node.across /= tips;
  return { branches: placed, depth: Math.max(1, ...placed.map(({ depth }) => depth)) };
}
