import type { Conversion, Engine, GivenRating } from "../engine/types.ts";
import { type IsSameRating, isIdentical } from "./edits.ts";
import { type Entry, has } from "./entry.ts";

const keyOf = ({ value, min, max }: GivenRating): string => `${value} ${min} ${max}`;

/** The engine's conversions of ratings, remembered so that a view need not wait for them. A profile has few. */
export class Converter {
  readonly #engine: Pick<Engine, "info" | "convert">;
  readonly #known = new Map<string, Conversion>();

  constructor(engine: Pick<Engine, "info" | "convert">) {
    this.#engine = engine;
  }

  /** Asks for every rating of `entries` that is not known yet. */
  async learn(entries: Iterable<Entry>): Promise<void> {
    const unknown = new Map<string, GivenRating>();
    for (const { rating, disputed = [] } of entries) {
      for (const each of rating ? [rating, ...disputed] : disputed) if (!this.of(each)) unknown.set(keyOf(each), each);
    }
    if (unknown.size === 0) return;
    const keys = [...unknown.keys()];
    const conversions = await this.#engine.convert([...unknown.values()]);
    for (const [place, conversion] of conversions.entries()) this.#known.set(keys[place] ?? "", conversion);
  }

  of(rating: GivenRating): Conversion | undefined {
    return this.#known.get(keyOf(rating));
  }

  /** Whether the rating was given on the data's own scale, and so needs no conversion. */
  isOwn({ min, max }: GivenRating): boolean {
    const { scale } = this.#engine.info;
    return min === scale?.min && max === scale.max;
  }

  canRead({ rating }: Entry): boolean {
    return !rating || this.isOwn(rating) || this.of(rating) !== undefined;
  }

  /** What the entry's rating counts as: on the data's scale, or 1 for a like in positive-only data. */
  ratingOf(entry: Entry | undefined): number | null {
    if (!this.#engine.info.scale && has(entry, "liked")) return 1;
    if (!entry?.rating) return null;
    return this.isOwn(entry.rating) ? entry.rating.value : (this.of(entry.rating)?.rating ?? null);
  }

  readonly isSame: IsSameRating = (a, b) =>
    isIdentical(a, b) || Math.abs((this.of(a)?.share ?? Number.NaN) - (this.of(b)?.share ?? Number.NaN)) < 1e-6;
}
