/** What a strip asks of the engine, and what it is told. */
import { SHARED_ATTRIBUTES } from "../protocol.ts";
import type { StripItem, WidgetError } from "../types.ts";

export const STRIP_ATTRIBUTES = [
  ...SHARED_ATTRIBUTES,
  "image-pattern",
  "mode",
  "only",
  "exclude",
  "query",
  "conditions",
] as const;

export const STRIP_COUNT = 6;

export interface Question {
  /** The attributes, as a query string. */
  query: string;
  /** The address of `widget.js`, from which `data` leads. */
  site: string;
  /** The host page's address, from which links and images lead. */
  page: string;
  /** The page's language, for prices. */
  language: string;
}

export interface Card {
  item: StripItem;
  /** What may be shown of it, by name. `link` and `image` are whole addresses on the web, or empty. */
  texts: Record<string, string>;
}

export interface Answer {
  cards: Card[];
  error?: WidgetError;
  /** The host's policy or the site's headers may be what kept the engine from starting. */
  mayBeBlocked?: boolean;
}
