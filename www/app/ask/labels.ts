/** A request's parts, in words. */
import type { Audience, Condition, Engine, Term } from "../../engine/types.ts";
import { capital, lengthText } from "../words.ts";
import { type Asked, termsOf } from "./asked.ts";

export type Ends = [number | null, number | null];

export const AUDIENCES: Record<Audience, string> = {
  kids: "young children",
  family: "all ages",
  teen: "teenagers",
  adult: "adults",
};

/** A catalogue's names may be of any length. */
function clipped(name: string): string {
  return name.replace(/^(.{80}).+/su, "$1…");
}

function yearsText([first, last]: Ends): string {
  if (first === null) return last === null ? "any year" : `before ${last + 1}`;
  if (last === null) return `since ${first}`;
  return first === last ? `from ${first}` : first % 10 === 0 && last === first + 9 ? `${first}s` : `${first}–${last}`;
}

/** An end that is one `step` off a round number was asked for as "under" or "over" that. */
function amountText([least, most]: Ends, step: number, text: (amount: number) => string): string {
  const isRound = (amount: number) => Math.round(amount / step) % 5 === 0;
  if (least !== null && most !== null) return `${text(least)} to ${text(most)}`;
  if (most !== null) return isRound(most + step) ? `under ${text(most + step)}` : `up to ${text(most)}`;
  if (least !== null) return isRound(least - step) ? `over ${text(least - step)}` : `at least ${text(least)}`;
  return "any";
}

/** The words that several terms of a kind share, as "by" in "by Lynch or Nolan", and the term's own. */
function partsOf(term: Term): [lead: string, own: string] {
  if ("creator" in term) return ["by ", term.creator];
  if ("cast" in term) return ["with ", term.cast];
  if ("workedWith" in term) return ["by people who have worked with ", term.workedWith];
  if ("language" in term) return ["in ", term.language];
  if ("mentions" in term) return ["mentioning ", `“${term.mentions}”`];
  if ("audience" in term) return ["for ", AUDIENCES[term.audience]];
  if ("year" in term) return ["", yearsText(term.year)];
  if ("minutes" in term) return ["", amountText(term.minutes, 1, (minutes) => lengthText(minutes) || "0 min")];
  if ("price" in term)
    return ["costing ", amountText(term.price, 0.01, (price) => price.toFixed(2).replace(".00", ""))];
  if ("field" in term) return [`${term.field[0]}: `, term.field[1]];
  if ("fieldRange" in term)
    return [`${term.fieldRange[0]}: `, term.fieldRange[1].map((end) => end ?? "any").join(" to ")];
  return ["", "genre" in term ? term.genre : "tag" in term ? term.tag : term.person];
}

export function termText(term: Term): string {
  const [lead, own] = partsOf(term);
  return capital(lead + clipped(own));
}

export function conditionText(condition: Condition): string {
  const parts = termsOf(condition).map(partsOf);
  const texts = parts.map(([lead, own], place) => (lead === parts[place - 1]?.[0] ? "" : lead) + clipped(own));
  const listed = texts.length > 1 ? `${texts.slice(0, -1).join(", ")} or ${texts.at(-1)}` : texts.join("");
  return capital("noneOf" in condition ? `not ${listed}` : listed);
}

export interface Chip {
  text: string;
  /** The request without it. */
  rest: Asked;
  /** Its place among the conditions, if it is one. */
  condition?: number;
  isUnknown?: boolean;
}

/** The names of a request's examples, by id. */
export type Titles = Map<string, string>;

export async function titlesOf(engine: Engine, ids: string[]): Promise<Titles> {
  const items = (ids.length > 0 ? await engine.items(ids) : []).filter((item) => item !== null);
  return new Map(items.map(({ item, title, year }) => [item, clipped(title) + (year ? ` (${year})` : "")]));
}

export function chipsOf(asked: Asked, titles: Titles | undefined): Chip[] {
  const without = (name: "like" | "conditions" | "unknown", place: number): Asked => ({
    ...asked,
    [name]: asked[name].filter((_, at) => at !== place),
  });
  const { like, conditions, discovery, sort, unknown } = asked;
  return [
    ...like.map((id, place) => ({ text: `Like ${titles?.get(id) ?? "…"}`, rest: without("like", place) })),
    ...conditions.map((own, place) => ({
      text: conditionText(own),
      rest: without("conditions", place),
      condition: place,
    })),
    ...(discovery
      ? [{ text: discovery > 0 ? "Hidden gems" : "Crowd favourites", rest: { ...asked, discovery: undefined } }]
      : []),
    ...(sort ? [{ text: "Highest predicted first", rest: { ...asked, sort: undefined } }] : []),
    ...unknown.map((words, place) => ({
      text: `Not understood: “${words}”`,
      rest: without("unknown", place),
      isUnknown: true,
    })),
  ];
}
