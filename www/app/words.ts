import { priceText } from "../engine/price.ts";
import type { GivenRating, Info, Item, Scale } from "../engine/types.ts";

/** The page's vocabulary for one data set. */
export interface Words {
  noun: string;
  plural: string;
  isFilm: boolean;
  watchlist: string;
  watched: string;
  seen: string;
  unseen: string;
  night: string;
  /** What stands before a creator's name. */
  by: string;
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
    seen: isFilm ? "Seen it" : "Know it",
    unseen: isFilm ? "Haven’t seen" : "Don’t know",
    night: isFilm ? "Movie night" : "Together",
    by: isFilm ? "Directed by" : "By",
    rating: scale ? "rating" : "like",
    rate: scale ? "Rate" : "Like",
  };
}

/** Only the data's own credit can say so. */
export function isModelLabelled({ credit }: Info): boolean {
  return /\bmodel-labell?ed\b/i.test(credit);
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

export function signed(difference: number, scale: Scale): string {
  return (difference > 0 ? "+" : "") + estimate(difference, scale, 1);
}

export function unitsOf(scale: Scale): string {
  return isStars(scale) ? "stars" : "points";
}

/** How far along the scale a value is, as a percentage for a style. */
export function placeOn({ min, max }: Scale, value: number): string {
  return `${((value - min) / (max - min || 1)) * 100}%`;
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

export function lengthText(minutes: number): string {
  const parts = [minutes >= 60 && `${Math.floor(minutes / 60)} h`, minutes % 60 > 0 && `${minutes % 60} min`];
  return parts.filter(Boolean).join(" ").replaceAll(" ", "\u00a0");
}

/** Empty for an item without a price. */
export function priceOf({ price }: Pick<Item, "price">, { currency }: Info): string {
  return price === null ? "" : priceText(price, currency, "en");
}

export function dotted(facts: (string | number | null | false)[]): string {
  return facts.filter(Boolean).join(" · ");
}

export function makersOf({ creators }: Item): string {
  return creators.length > 2 ? `${creators[0]} and others` : creators.join(", ");
}

/** Enough to tell an item from its namesakes. */
export function factsOf(item: Item): string {
  return dotted([item.year, makersOf(item), item.genres.slice(0, 2).join(", ")]);
}

/** How far the catalogue reaches, for wherever an item may be missing for being too new. Empty if it has no years. */
export function reachOf({ years, plural }: Info): string {
  return years ? `The newest ${plural} here are from ${years[1]}.` : "";
}
