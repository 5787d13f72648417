/** How My ratings divides and narrows the entries. */
import { type Entry, has, isRated, MARKS, type Mark } from "../../profile/entry.ts";
import type { Placements } from "../../profile/placements.ts";

/** "liked" stands for every rating. */
export type Group = Mark | "unsettled";

export function byGroup(entries: Iterable<Entry>, placements: Placements): Record<Group, Entry[]> {
  const groups: Record<Group, Entry[]> = {
    liked: [],
    watched: [],
    watchlist: [],
    dismissed: [],
    unseen: [],
    unsettled: [],
  };
  const hasScale = placements.engine.info.scale !== null;
  for (const entry of entries) {
    // In positive-only data, a rating that is too low for a like says only that the item is known.
    const isLiked = hasScale ? isRated(entry) : placements.ratingOf(entry) !== null;
    if (isLiked) groups.liked.push(entry);
    else if (isRated(entry) && !has(entry, "watched")) groups.watched.push(entry);
    if (entry.disputed || placements.placeOf(entry).candidates.length > 0) groups.unsettled.push(entry);
    if (!entry.marks) continue;
    for (const mark of MARKS) if (mark !== "liked" && entry.marks.includes(mark)) groups[mark].push(entry);
  }
  return groups;
}

const plain = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s]/gu, "");

/**
 * Whether an entry's own titles and year hold every word of `text`. The engine's search knows only the catalogue, and
 * an entry may be outside it.
 */
export function naming(text: string): (entry: Entry) => boolean {
  const words = plain(text).split(/\s+/);
  return ({ title, originalTitle, year }) => {
    const names = plain([title, originalTitle, year].join(" "));
    return words.every((word) => names.includes(word));
  };
}
