/**
 * A profile as one catalogue sees it. Entries keep the ids that they were stored under, and the engine says afresh at each
 * visit which item each one is. So a new catalogue's films count at once, and a match is never worse than its catalogue.
 */
import type { Engine, Identity, Info, ItemName } from "../engine/types.ts";
import { Converter } from "./converter.ts";
import { combine, type Edits, type Subject } from "./edits.ts";
import { type Entry, isImdbId, saysSame } from "./entry.ts";
import { type History, historyOf, type Place, type Reader } from "./history.ts";
import { imdbOf, isNamedAlike, mentionOf, otherIds, setAside, stableId } from "./ids.ts";
import type { Profile } from "./profile.ts";

export interface Identified {
  entry: Entry;
  identity: Identity;
}

const NOWHERE: Place = { item: null, candidates: [] };
const placeIn = ({ item, candidates }: Identity): Place => ({ item: item?.item ?? null, candidates });

const opened = new WeakMap<Engine, Placements>();

/** The one that every part of a page shares. */
export function placementsOf(profile: Profile, engine: Engine): Placements {
  const known = opened.get(engine);
  const placements = known?.profile === profile ? known : new Placements(profile, engine);
  opened.set(engine, placements);
  return placements;
}

export class Placements implements Reader {
  readonly profile: Profile;
  readonly engine: Engine;
  readonly converter: Converter;
  /** Rises whenever `settle` has learnt something. */
  revision = 0;
  /** Whether an entry is in the way of another item's, which an early engine knows too little to put right. */
  needsWholeData = false;
  /** By id, each with the entry as it was when it was placed. */
  #places = new Map<string, { entry: Entry; place: Place }>();
  /** The id of each item's entry, by the item's id and by the entry's IMDb id. */
  #ids = new Map<string, string>();
  #fingerprint: string | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(profile: Profile, engine: Engine) {
    this.profile = profile;
    this.engine = engine;
    this.converter = new Converter(engine);
  }

  get #info(): Info {
    return this.engine.info;
  }

  placeOf({ id }: Pick<Entry, "id">): Place {
    return this.#places.get(id)?.place ?? NOWHERE;
  }

  ratingOf(entry: Entry | undefined): number | null {
    return this.converter.ratingOf(entry);
  }

  entryOf(item: ItemName): Entry | undefined {
    const { entries } = this.profile.state;
    return entries.get(this.#ids.get(item.item) ?? "") ?? entries.get(stableId(item, this.#info));
  }

  subjectOf(item: ItemName): Subject {
    const [entry, own] = [this.entryOf(item), { id: stableId(item, this.#info) }];
    const { id } = entry ?? own;
    const also = entry && otherIds(id, entry, own);
    return { id, also, item: item.item, title: item.title, year: item.year, fingerprint: this.#stamp(item) };
  }

  /** Places the entry that was just changed through `subject`, which spares asking the engine at each click. */
  note({ id, item }: Subject): void {
    const entry = this.profile.state.entries.get(id);
    if (entry && item !== undefined) this.#place(entry, { item: this.placeOf(entry).item ?? item, candidates: [] });
  }

  /** The entry as one of `item`'s, with the ids that it had beside the item's. */
  filedUnder(item: ItemName, entry: Entry): Entry {
    const own = { id: stableId(item, this.#info) };
    const id = item.imdb ?? imdbOf(entry) ?? own.id;
    const { title, year } = item;
    const names = { id, also: otherIds(id, entry, own), title, year, fingerprint: this.#stamp(item) };
    return { ...entry, ...names, originalTitle: undefined, rejected: undefined };
  }

  /** What each entry is, and which are the same. Their ratings can be read once this resolves. */
  async identify(entries: Entry[]): Promise<Identified[]> {
    const asked = this.engine.identify(entries.map((entry) => mentionOf(entry, this.#info)));
    const [{ mentions, fingerprint }] = await Promise.all([asked, this.converter.learn(entries)]);
    // An early engine's is that of a sample.
    if (!this.engine.isEarly) this.#fingerprint = fingerprint ?? undefined;
    return mentions.map((identity, place) => ({ entry: entries[place] as Entry, identity }));
  }

  /** The history of someone else's entries. */
  async historyFor(entries: Entry[]): Promise<History> {
    const merged = groupsOf(await this.identify(entries)).map((group) => this.#merged(group));
    const places = new Map(merged.map(({ entry, identity }) => [entry, placeIn(identity)]));
    const placeOf = (entry: Entry) => places.get(entry) ?? NOWHERE;
    return historyOf(places.keys(), { placeOf, ratingOf: (entry) => this.ratingOf(entry) });
  }

  /** Places every entry that is new or renamed, and makes one entry of those that are one film. */
  settle(): Promise<void> {
    const turn = this.#turn.then(() => this.#settle());
    this.#turn = turn.catch(() => {});
    return turn;
  }

  async #settle(): Promise<void> {
    while (this.revision === 0 || !this.#isSettled()) {
      const { state } = this.profile;
      const identified = await this.identify([...state.entries.values()]);
      if (this.profile.state !== state) continue;
      this.#places.clear();
      this.#ids.clear();
      const { isEarly } = this.engine;
      for (const { entry, identity } of identified) {
        // In part of a catalogue, a title may find the namesake of an item that is still to come.
        this.#place(entry, isEarly && !identity.isById ? NOWHERE : placeIn(identity));
      }
      // Only once a visit, or two tabs with different data would rename each other's entries for ever.
      const isFirst = this.revision++ === 0;
      if (isEarly) this.needsWholeData = identified.some(({ identity }) => identity.isDisplaced);
      else this.profile.maintain(groupsOf(identified).flatMap((group) => this.#upkeep(group, isFirst)));
    }
  }

  #isSettled(): boolean {
    for (const entry of this.profile.state.entries.values()) {
      const placed = this.#places.get(entry.id);
      if (!placed || !isNamedAlike(placed.entry, entry) || !this.converter.canRead(entry)) return false;
      placed.entry = entry;
    }
    return true;
  }

  #place(entry: Entry, place: Place): void {
    this.#places.set(entry.id, { entry, place });
    for (const item of [imdbOf(entry), place.item]) if (item) this.#ids.set(item, entry.id);
  }

  #stamp({ item, title }: ItemName): string | undefined {
    return title === item ? this.#fingerprint : undefined;
  }

  #merged(group: Group): Identified {
    const kept = group.find(({ entry }) => isImdbId(entry.id)) ?? group[0];
    const add = (sum: Entry, other: Identified) =>
      other === kept ? sum : combine(sum, other.entry, this.converter.isSame);
    return { entry: group.reduce(add, kept.entry), identity: kept.identity };
  }

  /** The edits that leave one entry for a group, under an id that is its own. */
  #upkeep(group: Group, mayRename: boolean): Edits {
    const { entries } = this.profile.state;
    const merged = this.#merged(group);
    const { item, isById, isDisplaced } = merged.identity;
    let { entry } = merged;
    if (item && isById && mayRename) entry = this.#renamed(entry, item);
    if (isDisplaced && entry.id.startsWith("item:")) entry = setAside(entry, (id) => entries.has(id));
    if (group.length === 1 && entry === group[0].entry) return [];

    // Another tab may have changed one of them since, and then nothing of it is given up.
    const expected = entries.get(entry.id);
    const keep = (now: Entry | undefined) =>
      !now || saysSame(now, expected) ? entry : combine(now, entry, this.converter.isSame);
    const others = group.map((each) => each.entry).filter(({ id }) => id !== entry.id);
    return [
      [entry.id, keep],
      ...others.map((old): Edits[number] => [old.id, (now) => (saysSame(now, old) ? undefined : now)]),
    ];
  }

  /** The entry with what the catalogue now knows of its item, by which a later catalogue may have to find it. */
  #renamed(entry: Entry, item: ItemName): Entry {
    const isUntitled = item.title === item.item;
    const title = isUntitled ? entry.title : item.title;
    const renamed = {
      ...entry,
      title,
      year: item.year ?? entry.year,
      originalTitle: title === entry.title ? entry.originalTitle : entry.title || undefined,
      also: item.imdb && !imdbOf(entry) ? otherIds(entry.id, entry, { id: item.imdb }) : entry.also,
      fingerprint: this.#stamp(item),
    };
    return isNamedAlike(entry, renamed) ? entry : renamed;
  }
}

type Group = [Identified, ...Identified[]];

function groupsOf(identified: Identified[]): Group[] {
  const groups = new Map<number, Group>();
  for (const each of identified)
    if (!groups.get(each.identity.group)?.push(each)) groups.set(each.identity.group, [each]);
  return [...groups.values()];
}
