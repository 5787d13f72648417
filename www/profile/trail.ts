/**
 * What a site has told its widget that the visitor viewed and bought. It is kept beside the profile and never in it, so
 * it cannot become or replace a rating, and is in no backup or export.
 */
import type { Rating, Scale } from "../engine/types.ts";

export type Deed = "viewed" | "bought";
export type Step = [deed: Deed, item: string];

/** How many of the latest are kept. */
const MOST = { viewed: 30, bought: 70 };
const LONGEST_ID = 500;
/** The latest view's weight beside a purchase's, and what is left of that after each further view. */
const VIEW_WEIGHT = 0.3;
const VIEW_FADE = 0.9;
/** Where the data has ratings, a list takes a deed as one so far up the scale. */
const IMPLIED_SHARE = 0.8;

/** `place` is the path of the data file. */
export const trailKey = (place: string): string => `rectree-trail ${place}`;

export function isStep(value: unknown): value is Step {
  const [deed, item] = Array.isArray(value) ? value : [];
  return (deed === "viewed" || deed === "bought") && typeof item === "string" && item.length <= LONGEST_ID;
}

/** `steps`, latest first, after one more. A purchase stays one when its item is viewed again. */
export function withStep(steps: Step[], [deed, item]: Step): Step[] {
  const wasBought = steps.some((step) => step[0] === "bought" && step[1] === item);
  const all: Step[] = [[wasBought ? "bought" : deed, item], ...steps.filter((step) => step[1] !== item)];
  const room = { ...MOST };
  return all.filter(([kind]) => room[kind]-- > 0);
}

/** `steps` as part of a query's history. Of an item that comes twice, under two ids, the weightiest is last. */
export function impliedRatings(steps: Step[], scale: Scale | null): Rating[] {
  const rating = scale ? scale.min + IMPLIED_SHARE * (scale.max - scale.min) : undefined;
  let views = 0;
  const weightOf = (deed: Deed) => (deed === "bought" ? 1 : VIEW_WEIGHT * VIEW_FADE ** views++);
  return steps.map(([deed, item]) => ({ item, rating, weight: weightOf(deed) })).sort((a, b) => a.weight - b.weight);
}

export class Trail {
  readonly #key: string;
  readonly #storage: () => Storage;
  /** Steps that came before `open`. Null after it. */
  #waiting: Step[] | null = [];
  /** Whether storage has refused something, so that memory holds more than it does. */
  #isAhead = false;
  /** Latest first. */
  steps: Step[] = [];
  onChange = (): void => {};

  constructor(place: string, storage: () => Storage = () => localStorage) {
    this.#key = trailKey(place);
    this.#storage = storage;
  }

  /** Nothing is read or written until this is called. */
  open(): void {
    const waiting = this.#waiting ?? [];
    this.#waiting = null;
    this.#change((steps) => waiting.reduce(withStep, steps));
  }

  note(step: Step): void {
    if (this.#waiting) this.#waiting.push(step);
    else this.#change((steps) => withStep(steps, step));
  }

  forget(items: string[]): void {
    this.#change((steps) => steps.filter(([, item]) => !items.includes(item)));
  }

  erase(): void {
    this.#change(() => []);
  }

  /** Takes in what another tab did to a storage key, or with null, to any. */
  sync(key: string | null): void {
    if (!this.#waiting && (key === null || key === this.#key)) this.#change((steps) => steps);
  }

  #read(): Step[] {
    try {
      return this.#isAhead ? this.steps : JSON.parse(this.#storage().getItem(this.#key) ?? "[]").filter(isStep);
    } catch {
      return this.steps;
    }
  }

  #change(edit: (steps: Step[]) => Step[]): void {
    const before = this.#read();
    this.steps = edit(before);
    if (this.steps !== before) this.#write();
    this.onChange();
  }

  #write(): void {
    try {
      if (this.steps.length > 0) this.#storage().setItem(this.#key, JSON.stringify(this.steps));
      else this.#storage().removeItem(this.#key);
      this.#isAhead = false;
    } catch {
      this.#isAhead = true;
    }
  }
}
