/** `rectree/profile`: the page's own store of a visitor's ratings, for those who build another interface. */
import type { Engine, Import, ItemName } from "../engine/types.ts";
import { readBackup, writeBackup } from "./backup.ts";
import { type Amendment, amend, rated, UNRATED } from "./edits.ts";
import { type Entry, MARKS, type Mark } from "./entry.ts";
import { type History, historyOf } from "./history.ts";
import { offersOf } from "./imports.ts";
import { Placements } from "./placements.ts";
import { compare, DEFAULT_CHOICES, type Offer, planOf } from "./plan.ts";
import { Profile } from "./profile.ts";
import { Shelf, type StorageProblem } from "./shelf.ts";
import { storedProfile } from "./tabs.ts";

export type { Entry, History, Mark, StorageProblem };

export interface ProfileOptions {
  /**
   * Tells the profiles of one origin apart. RecTree's page and widget use their data file's path, such as
   * `/films/default.rtree`: give the same to share their ratings. The data set's name unless given.
   */
  place?: string;
  /** In the place of `localStorage`. Other tabs are then not followed. */
  storage?: Storage;
}

/** An item is anything that the engine lists. Each change is stored at once, and is one step of undo. */
export interface ProfileStore {
  /** Everything that the visitor has said, also about items that this catalogue lacks. */
  readonly entries: Entry[];
  /** Why changes are being held in memory only. */
  readonly problem: StorageProblem | null;
  /** The `ratings` and `exclude` to give the engine's queries. */
  history(): Promise<History>;
  /** On the data's scale, where a like is 1. */
  ratingOf(item: ItemName): number | null;
  marksOf(item: ItemName): Mark[];
  /** Null takes the rating away. In positive-only data, any number is a like. */
  rate(item: ItemName, rating: number | null): void;
  mark(item: ItemName, mark: Mark, isSet?: boolean): void;
  /** Adds what `engine.importRatings` read, and counts the entries that changed. Of two ratings, the later stays. */
  addImport(outcome: Import): Promise<number>;
  /** The text of a backup, which RecTree's page can restore too. */
  backup(): string;
  /** Adds a backup's entries as `addImport` does. */
  restore(backup: Blob | string): Promise<number>;
  undo(): void;
  erase(): void;
  /** Calls `listener` after each change, here or in another tab, until the returned function is called. */
  subscribe(listener: () => void): () => void;
  /** Stops following other tabs. */
  close(): void;
}

/** Opens the visitor's stored profile, and finds each of its entries in the engine's catalogue. */
export async function openProfile(engine: Engine, options: ProfileOptions = {}): Promise<ProfileStore> {
  const { place = engine.info.name, storage } = options;
  const following = new AbortController();
  const profile =
    storage || typeof window === "undefined"
      ? new Profile(new Shelf(place, storage && (() => storage)))
      : storedProfile(place, following.signal);
  const placements = new Placements(profile, engine);
  await placements.settle();

  function change(item: ItemName, amendment: Amendment): void {
    if (typeof item?.item !== "string") throw new TypeError("give an item as the engine lists it, and not only its id");
    const subject = placements.subjectOf(item);
    profile.change(item.title, [amend(subject, amendment)]);
    placements.note(subject);
  }

  async function add(offers: Offer[]): Promise<number> {
    const { edits } = planOf(await compare(offers, placements), DEFAULT_CHOICES, placements);
    const changed = profile.change("Import", edits);
    await placements.settle();
    return changed;
  }

  return {
    get entries() {
      return [...profile.state.entries.values()];
    },
    get problem() {
      return profile.state.problem;
    },
    history: () => placements.settle().then(() => historyOf(profile.state.entries.values(), placements)),
    ratingOf: (item) => placements.ratingOf(placements.entryOf(item)),
    marksOf: (item) => [...(placements.entryOf(item)?.marks ?? [])],
    rate(item, rating) {
      const { scale } = engine.info;
      const { min, max } = scale ?? { min: -Infinity, max: Infinity };
      if (rating !== null && !(typeof rating === "number" && min <= rating && rating <= max)) {
        throw new RangeError(`a rating must be null or a number${scale ? ` from ${min} to ${max}` : ""}`);
      }
      change(item, rating === null ? UNRATED : rated(rating, scale));
    },
    mark(item, mark, isSet = true) {
      if (!MARKS.includes(mark)) throw new RangeError(`the marks are ${MARKS.join(", ")}`);
      change(item, isSet ? { add: [mark] } : { remove: [mark] });
    },
    addImport: (outcome) => add(offersOf(outcome, engine.info)),
    backup: () => writeBackup(profile.state.entries.values()),
    restore: async (backup) => add((await readBackup(new Blob([backup]))).map((entry) => ({ entry }))),
    undo: () => profile.undo(),
    erase: () => profile.erase(),
    subscribe(listener) {
      // Once the entries are placed, so that `ratingOf` is right; and once for the thousands of events of an import.
      let [isWaiting, isOpen] = [false, true];
      const tell = () => {
        isWaiting = false;
        if (isOpen) listener();
      };
      const stop = profile.subscribe(() => {
        if (!isWaiting) setTimeout(() => placements.settle().then(tell, tell));
        isWaiting = true;
      });
      return () => {
        isOpen = false;
        stop();
      };
    },
    close: () => following.abort(),
  };
}
