import type { GivenRating, Info, Item, Scale } from "../engine/types.ts";

/** The page's vocabulary for one data set. */
export interface Words {
  noun: string;
  plural: string;
  isFilm: boolean;
  watchlist: string;
  watched: string;
  unseen: string;
  night: string;
  /** What the visitor gives: "rating", or "like" for positive-only data. */
  rating: string;
  rate: string;
}

export function wordsFor({ noun, plural, scale }: Info): Words {
  const isFilm = /^(film|movie)$/i.test(noun);
  return {
    noun,
    plural,
    isFilm,
    watchlist: isFilm ? "watchlist" : "shortlist",
    watched: isFilm ? "Watched" : "Known",
    unseen: isFilm ? "Haven’t seen" : "Don’t know",
    night: isFilm ? "Movie night" : "Together",
    rating: scale ? "rating" : "like",
    rate: scale ? "Rate" : "Like",
  };
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const NUMBERS = new Intl.NumberFormat("en");

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${NUMBERS.format(count)} ${count === 1 ? one : many}`;
}

export function isStars({ min, max, step }: Scale): boolean {
  return max === 5 && min === step && (step === 0.5 || step === 1);
}

/** An estimate, with as many decimals as the scale's width deserves. */
export function estimate(value: number, { min, max }: Scale, extraDecimals = 0): string {
  const decimals = (max - min > 50 ? 0 : max - min > 2 ? 1 : 2) + extraDecimals;
  return (Number(value.toFixed(decimals)) + 0).toFixed(decimals).replace("-", "−");
}

export function ratingText(value: number, scale: Scale): string {
  const rounded = Number(value.toFixed(2));
  return isStars(scale) ? counted(rounded, "star") : `${rounded} out of ${scale.max}`;
}

/** A rating in the terms in which it was given. */
export function givenText({ value, min, max }: GivenRating): string {
  const rounded = Number(value.toFixed(2));
  return max === 5 && min >= 0 ? counted(rounded, "star") : `${rounded} out of ${max}`;
}

export function factsOf(item: Item, genres = 3): string {
  return [item.creator, item.year, item.genres.slice(0, genres).join(", ")].filter(Boolean).join(" · ");
}
