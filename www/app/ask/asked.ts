/** The visitor's request: what their words were understood as, and whatever they have changed since. */
import { createContext } from "preact";
import type { Condition, RecommendOptions, Term, Understanding, Wish } from "../../engine/types.ts";

export interface Asked extends Wish {
  /** The words that were not understood, which are shown until they are removed. */
  unknown: string[];
}

export const NOTHING_ASKED: Asked = { conditions: [], like: [], unknown: [] };

export interface Asking {
  asked: Asked;
  /** Shows the list for a request, from wherever the visitor is. */
  ask(asked: Asked): void;
  /** Whether a request was just made, and its chips should take the focus. It is true once. */
  takeIsNew(): boolean;
}

/** Null where there is no list to ask of. */
export const AskingContext = createContext<Asking | null>(null);

export function askedOf({ options, unknown }: Understanding): Asked {
  return { ...options, unknown };
}

export function wishCount({ conditions, like, sort, discovery }: Wish): number {
  return conditions.length + like.length + [sort, discovery].filter(Boolean).length;
}

export function joined(first: Asked, second: Asked): Asked {
  const distinct = <Part>(parts: Part[]) => [...new Map(parts.map((part) => [JSON.stringify(part), part])).values()];
  return {
    ...first,
    ...second,
    conditions: distinct([...first.conditions, ...second.conditions]),
    like: distinct([...first.like, ...second.like]),
    unknown: distinct([...first.unknown, ...second.unknown]),
  };
}

export function withAsked(options: RecommendOptions, { conditions, like, sort, discovery }: Asked): RecommendOptions {
  return { ...options, conditions, like, sort, discovery: discovery ?? options.discovery };
}

/** No items, in place of a refusal: a request that was kept may name a tag or a person that newer data lacks. */
export function orNone<Pick>(list: Promise<Pick[]>, { conditions, sort }: Asked): Promise<Pick[]> {
  return list.catch((error) =>
    error?.code === "bad-option" && (sort || conditions.length) ? [] : Promise.reject(error),
  );
}

export function wantedGenres({ conditions }: Asked): string[] {
  const wanted = conditions.flatMap((condition) => ("anyOf" in condition ? condition.anyOf : []));
  return wanted.flatMap((term) => ("genre" in term ? term.genre : []));
}

export function termsOf(condition: Condition): Term[] {
  return "anyOf" in condition ? condition.anyOf : condition.noneOf;
}

export function conditionOf(terms: Term[], isNegative: boolean): Condition {
  return isNegative ? { noneOf: terms } : { anyOf: terms };
}
