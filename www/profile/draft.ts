import type { GivenRating } from "../engine/types.ts";
import { combine, type Edits } from "./edits.ts";
import { type Entry, saysSame } from "./entry.ts";
import type { Placements } from "./placements.ts";

/** "older": the file's rating was given later than the visitor's. "newer": it was not, or the file does not say. */
export type Age = "older" | "newer";

export interface Conflict {
  title: string;
  mine: GivenRating;
  theirs: GivenRating;
}

/** The profile as it would be, and the ratings over which the file and the visitor differ. */
export class Draft {
  readonly changed = new Map<string, Entry | undefined>();
  readonly conflicts: Record<Age, Conflict[]> = { older: [], newer: [] };
  readonly #placements: Placements;
  readonly #replace: Record<Age, boolean>;
  readonly #now = Date.now();

  constructor(placements: Placements, replace: Record<Age, boolean>) {
    this.#placements = placements;
    this.#replace = replace;
  }

  stored(id: string): Entry | undefined {
    return this.#placements.profile.state.entries.get(id);
  }

  get(id: string): Entry | undefined {
    return this.changed.has(id) ? this.changed.get(id) : this.stored(id);
  }

  /** Whether the visitor has `theirs` already, if only as this data's scale rounds it. */
  holds({ rating, disputed = [] }: Entry, theirs: GivenRating): boolean {
    const { converter } = this.#placements;
    if (!rating) return false;
    const isRounded = converter.isOwn(rating) && converter.of(theirs)?.rating === rating.value;
    return isRounded || [rating, ...disputed].some((each) => converter.isSame(each, theirs));
  }

  put(id: string, theirs: Entry): void {
    const mine = this.get(id);
    if (!mine) return void this.changed.set(id, { ...theirs, id, at: theirs.at || this.#now });
    const chosen = this.#choose(mine, theirs);
    const combined = combine(mine, theirs, this.#placements.converter.isSame, chosen);
    this.changed.set(id, theirs.at || saysSame(mine, combined) ? combined : { ...combined, at: this.#now });
  }

  #choose(mine: Entry, theirs: Entry): GivenRating | undefined {
    // Where the file contradicts itself, both of its ratings are kept.
    if (!mine.rating || !theirs.rating || mine.rating !== this.stored(mine.id)?.rating) return undefined;
    if (this.holds(mine, theirs.rating)) return mine.rating;
    const age = theirs.at > mine.at ? "older" : "newer";
    this.conflicts[age].push({ title: mine.title || mine.id, mine: mine.rating, theirs: theirs.rating });
    return this.#replace[age] ? theirs.rating : mine.rating;
  }

  edits(): Edits {
    return [...this.changed].map(([id, after]) => {
      const expected = this.stored(id);
      // Another tab may have changed the entry since it was shown, and then nothing of it is given up.
      const keep = (now: Entry) => (after ? combine(now, after, this.#placements.converter.isSame) : now);
      return [id, (now) => (now && !saysSame(now, expected) ? keep(now) : after)];
    });
  }
}
