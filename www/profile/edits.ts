import type { GivenRating, Scale } from "../engine/types.ts";
import { type Entry, has, isRated, isSeen, MARKS, type Mark } from "./entry.ts";
import { otherIds } from "./ids.ts";
import type { Edit } from "./profile.ts";

export type Edits = (readonly [id: string, edit: Edit])[];

/** What a control is about. `item` is the engine's id for it, and is not stored. */
export type Subject = Pick<Entry, "id" | "title" | "year" | "also" | "fingerprint"> & { item?: string };

export interface Amendment {
  /** Null removes the rating. */
  rating?: GivenRating | null;
  add?: Mark[];
  remove?: readonly Mark[];
}

const ENDED_BY_RATING: Mark[] = ["liked", "watchlist", "dismissed", "unseen"];

export const UNRATED: Amendment = { rating: null, remove: ["liked"] };

/** What giving a rating does to an entry. Without a scale, it is a like. */
export function rated(value: number, scale: Scale | null): Amendment {
  const opinion: Amendment = scale
    ? { rating: { value, min: scale.min, max: scale.max } }
    : { rating: null, add: ["liked"] };
  return { ...opinion, remove: ENDED_BY_RATING };
}

export const REMOVE: Edit = () => undefined;

const orNone = <Member>(list: Member[]): Member[] | undefined => (list.length > 0 ? list : undefined);

/** Changes part of an entry. One that is left with no rating and no mark is removed. */
export function amend(subject: Subject, { rating, add = [], remove = [] }: Amendment, at = Date.now()): [string, Edit] {
  const { item: _, ...names } = subject;
  const edit: Edit = (current) => {
    const ratings = rating === undefined ? undefined : { rating: rating ?? undefined, disputed: undefined };
    const marks = MARKS.filter((mark) => add.includes(mark) || (has(current, mark) && !remove.includes(mark)));
    // What the visitor says here stays if the pick is taken back.
    const pick = current?.pick && { ...current.pick, before: edit(current.pick.before) };
    const entry = { ...current, ...names, ...ratings, marks: orNone(marks), pick, at };
    return entry.rating || entry.marks ? entry : undefined;
  };
  return [subject.id, edit];
}

export type IsSameRating = (a: GivenRating, b: GivenRating) => boolean;

export const isIdentical: IsSameRating = (a, b) => a.value === b.value && a.min === b.min && a.max === b.max;

function combinedMarks(mine: Entry, theirs: Entry): Mark[] {
  return MARKS.filter((mark) => {
    if (has(mine, mark) === has(theirs, mark)) return has(mine, mark);
    const [holder, other] = has(mine, mark) ? [mine, theirs] : [theirs, mine];
    const isOverruledBy = (opposite: Mark) =>
      has(other, opposite) && (other.at - holder.at || (other === mine ? 1 : 0)) > 0;
    if (mark === "watched") return holder === mine || !isRated(mine);
    if (mark === "unseen") return !isSeen(other);
    if (mark === "watchlist") return !isSeen(other) && !isOverruledBy("dismissed");
    return mark === "liked" || !isOverruledBy("watchlist");
  });
}

function combinedPick(mine: Entry, theirs: Entry, isSame: IsSameRating): Entry["pick"] {
  if (!mine.pick) return theirs.pick && { ...theirs.pick, before: mine };
  if (theirs.pick?.row === mine.pick.row) return mine.pick;
  const [{ row, before }, plain] = [mine.pick, { ...theirs, id: mine.id, pick: undefined }];
  return { row, before: before ? combine(before, plain, isSame) : plain };
}

/**
 * Two entries about one item as one, under the id of `mine`. The later rating counts, and another that differs is kept as
 * disputed, unless the visitor has `chosen` between them.
 */
export function combine(mine: Entry, theirs: Entry, isSame: IsSameRating, chosen?: GivenRating): Entry {
  const agree = mine.rating && theirs.rating && isSame(mine.rating, theirs.rating);
  const byDate = theirs.at > mine.at && !agree ? [theirs.rating, mine.rating] : [mine.rating, theirs.rating];
  const ratings: GivenRating[] = [];
  for (const rating of [...(chosen ? [chosen] : byDate), ...(mine.disputed ?? []), ...(theirs.disputed ?? [])]) {
    if (rating && !ratings.some((other) => isSame(other, rating))) ratings.push(rating);
  }
  const title = mine.title || theirs.title;
  return {
    ...mine,
    title,
    year: mine.year ?? theirs.year,
    also: otherIds(mine.id, mine, theirs),
    tmdb: mine.tmdb ?? theirs.tmdb,
    originalTitle: [mine.originalTitle, theirs.title, theirs.originalTitle].find((other) => other && other !== title),
    tv: mine.tv || theirs.tv,
    rejected: orNone([...new Set([...(mine.rejected ?? []), ...(theirs.rejected ?? [])])]),
    pick: combinedPick(mine, theirs, isSame),
    rating: ratings[0],
    disputed: orNone(ratings.slice(1)),
    marks: orNone(combinedMarks(mine, theirs)),
    at: Math.max(mine.at, theirs.at),
  };
}

/** Brings in an entry from elsewhere without asking, and so without dropping a rating. */
export function merge(incoming: Entry): [string, Edit] {
  return [incoming.id, (current) => (current ? combine(current, incoming, isIdentical) : incoming)];
}
