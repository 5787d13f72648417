/** What entries from a file, an import's or a backup's, would do to a profile. */
import type { Item, ItemName } from "../engine/types.ts";
import { type Age, type Conflict, Draft } from "./draft.ts";
import type { Edits } from "./edits.ts";
import { type Entry, saysSame } from "./entry.ts";
import { setAside } from "./ids.ts";
import type { Identified, Placements } from "./placements.ts";

export interface Offer {
  /** Its `at` is 0 where the file gives no date. */
  entry: Entry;
  /** For an imported row: its place in the file, and the items that the file alone leaves open. */
  row?: { label: string; file: number; line: number; candidates: string[] };
}

export interface Comparison {
  offers: (Offer & Identified & { candidates: Item[] })[];
  /** The id of the visitor's entry in each group that has one. */
  twins: Map<number, string>;
}

export interface Choices {
  /** By an offer's place: the candidate that the visitor picked, or null for none of them. */
  picks: ReadonlyMap<number, Item | null>;
  /** Which of the visitor's ratings give way to the file's. */
  replace: Record<Age, boolean>;
}

export const DEFAULT_CHOICES: Choices = { picks: new Map(), replace: { older: true, newer: false } };

export interface Plan {
  edits: Edits;
  conflicts: Record<Age, Conflict[]>;
  /** The offers that the visitor has a say in. `picked` is undefined until they have answered. */
  doubts: { place: number; row: NonNullable<Offer["row"]>; candidates: Item[]; picked: ItemName | null | undefined }[];
  /** How many entries would change: those that count in this catalogue, and those that are only kept. */
  listed: number;
  kept: number;
}

/** By this a pick is found again when its row is. */
const rowOf = ({ id, title, year }: Entry): string => `${id} ${title} ${year}`;

/** The entry as the item's, remembering which row it was. */
export function picked(entry: Entry, item: ItemName, placements: Placements): Entry {
  return { ...placements.filedUnder(item, entry), pick: { row: rowOf(entry) } };
}

export function rejecting(entry: Entry, items: readonly ItemName[]): Entry {
  return {
    ...entry,
    rejected: [...new Set([...(entry.rejected ?? []), ...items.map(({ item, imdb }) => imdb ?? item)])],
  };
}

function picksIn(entries: Iterable<Entry>): Map<string, Entry> {
  return new Map([...entries].flatMap((entry) => (entry.pick ? [[entry.pick.row, entry]] : [])));
}

/** Finds out what each offer is, beside the profile as it stands. */
export async function compare(offers: Offer[], placements: Placements): Promise<Comparison> {
  await placements.settle();
  const { entries } = placements.profile.state;
  const mine = [...entries.values()];
  // What the visitor has said that a row is not holds for the same row again.
  const theirs = offers.map(({ entry }) => ({ ...entry, rejected: entries.get(entry.id)?.rejected ?? entry.rejected }));
  const identified = await placements.identify([...mine, ...theirs]);
  const picks = picksIn(mine);
  const open = identified.slice(mine.length).map((each, place) => {
    const row = offers[place]?.row;
    const earlier = picks.size > 0 ? picks.get(rowOf(each.entry)) : undefined;
    const ids = [...each.identity.candidates, ...(row?.candidates ?? []), earlier && placements.placeOf(earlier).item];
    return { ...each, row, ids: [...new Set(ids.filter((id) => typeof id === "string"))] };
  });
  const found = await placements.engine.items([...new Set(open.flatMap(({ ids }) => ids))]);
  const items = new Map(found.map((item) => [item?.item, item]));
  return {
    offers: open.map(({ ids, ...offer }) => ({ ...offer, candidates: ids.flatMap((id) => items.get(id) ?? []) })),
    twins: new Map(identified.slice(0, mine.length).map(({ entry, identity }) => [identity.group, entry.id])),
  };
}

type Compared = Comparison["offers"][number];

interface Answer {
  /** Null where the visitor has said that it is none of its candidates, and undefined where nothing is known. */
  item: ItemName | null | undefined;
  /** Whether that is the visitor's word, now or at an earlier import. */
  isPick: boolean;
}

class Planner {
  readonly draft: Draft;
  /** The entries that are known to count in this catalogue. */
  readonly listed = new Set<string>();
  readonly #placements: Placements;
  readonly #twins: Map<number, string>;
  readonly #earlierPicks: Map<string, Entry>;

  constructor(placements: Placements, twins: Comparison["twins"], replace: Choices["replace"]) {
    this.draft = new Draft(placements, replace);
    this.#placements = placements;
    this.#twins = new Map(twins);
    this.#earlierPicks = picksIn(placements.profile.state.entries.values());
  }

  /** Which item an offer is. An earlier pick that `choice` corrects is taken back. */
  answer(offer: Compared, choice: Item | null | undefined): Answer {
    const { entry, identity, row, candidates } = offer;
    if (candidates.length === 0) return { item: identity.item ?? undefined, isPick: false };
    const earlier = this.#earlierPicks.get(rowOf(entry));
    const recorded = earlier && candidates.find(({ item }) => item === this.#placements.placeOf(earlier).item);
    if (choice !== undefined) {
      if (earlier && choice?.item !== recorded?.item) this.draft.changed.set(earlier.id, earlier.pick?.before);
      return { item: choice, isPick: true };
    }
    // The first release kept no record of a pick, but left the row's rating on its item.
    const isRatedSo = (item: Item) => {
      const rated = this.#placements.entryOf(item);
      return row && !this.#twin(offer) && rated && entry.rating && this.draft.holds(rated, entry.rating);
    };
    const item = recorded ?? identity.item ?? (entry.rejected ? null : candidates.find(isRatedSo));
    return { item, isPick: recorded !== undefined };
  }

  add(offer: Compared, { item, isPick }: Answer): void {
    if (item && (isPick || !offer.identity.item)) this.#addPicked(offer, item, isPick);
    else this.#addFound(offer, item);
  }

  #addFound(offer: Compared, item: Answer["item"]): void {
    const { entry, identity, candidates } = offer;
    let theirs = item === null ? rejecting(entry, candidates) : entry;
    if (item && !identity.isById) theirs = this.#placements.filedUnder(item, entry);
    // A row that is refused the item which it would have matched is not that item's entry.
    const twin = item === null && identity.item ? undefined : this.#twin(offer);
    const isTaken = (id: string) => this.draft.get(id) !== undefined;
    if (!twin && isTaken(theirs.id)) theirs = setAside(theirs, isTaken);
    const { id } = twin ?? theirs;
    this.draft.put(id, theirs);
    if (item || !identity.item) this.#twins.set(identity.group, id);
    if (item) this.listed.add(id);
  }

  /** An entry that has been waiting for this answer moves to the item with its row. */
  #addPicked(offer: Compared, item: ItemName, isPick: boolean): void {
    const waiting = offer.identity.item ? undefined : this.#twin(offer);
    if (waiting) this.draft.put(waiting.id, offer.entry);
    const moved = this.#placements.filedUnder(item, (waiting && this.draft.get(waiting.id)) ?? offer.entry);
    if (waiting) this.draft.changed.set(waiting.id, undefined);
    const { id } = this.draft.get(this.#placements.entryOf(item)?.id ?? "") ?? moved;
    this.draft.put(id, { ...moved, pick: isPick ? { row: rowOf(offer.entry) } : undefined });
    this.listed.add(id);
  }

  #twin({ identity }: Compared): Entry | undefined {
    return this.draft.get(this.#twins.get(identity.group) ?? "");
  }
}

export function planOf({ offers, twins }: Comparison, { picks, replace }: Choices, placements: Placements): Plan {
  const planner = new Planner(placements, twins, replace);
  const { draft } = planner;
  // Every corrected pick is taken back before any is made, as two rows may swap their items.
  const answered = offers.map((offer, place) => ({ offer, place, answer: planner.answer(offer, picks.get(place)) }));
  for (const { offer, answer } of answered) planner.add(offer, answer);

  const doubts = answered.flatMap(({ offer: { row, candidates }, place, answer }) =>
    row && candidates.length > 0 ? { place, row, candidates, picked: answer.item } : [],
  );
  const differs = ([id, after]: [string, Entry | undefined]) =>
    after && (!saysSame(draft.stored(id), after) || draft.stored(id)?.pick?.row !== after.pick?.row);
  const changed = [...draft.changed].filter(differs).map(([id]) => id);
  const listed = changed.filter((id) => planner.listed.has(id) || placements.placeOf({ id }).item !== null).length;
  return { edits: draft.edits(), conflicts: draft.conflicts, doubts, listed, kept: changed.length - listed };
}
