/** What the element and its frame tell each other. */
import type { Step } from "../profile/trail.ts";
import type { WidgetError } from "./types.ts";

/** Whether a value of `item` can be an id. */
export interface Verdict {
  item: string;
  problem: string | null;
}

/**
 * All that the frame says: that it has started, then how loading went. It says this before it reads anything that is
 * stored, and answers no message, so neither the words nor their timing can tell the host anything about the visitor.
 */
export type Report =
  | { rectree: "started" }
  | { rectree: "ready"; genres: string[]; verdict: Verdict }
  | ({ rectree: "error" } & WidgetError);

/** All that the element says. */
export interface Update {
  rectree: "attributes";
  /** Its attributes, in the form of the frame's own query string. */
  query: string;
  /** What the visitor has done since the last update, with the item's id. It is never put in an address. */
  deeds: Step[];
  /** The host page's address, from which the catalogue's paths lead. */
  page: string;
  /** Until it is, a frame that was opened only to hear of deeds loads no data. */
  isNear: boolean;
}

/** Those that a strip has too. */
export const SHARED_ATTRIBUTES = [
  "data",
  "item",
  "item-title",
  "count",
  "genres",
  "layout",
  "link-pattern",
  "images",
] as const;
export const ATTRIBUTES = [...SHARED_ATTRIBUTES, "links", "heading", "theme", "accent"] as const;

export const DEEDS = ["viewed", "bought"] as const;

export const HEIGHT = 640;
/** By the value of `images`. */
export const COMPACT_HEIGHT = { off: 270, on: 330 };
export const RADIUS = 12;
export const FRAME_TITLE = "RecTree recommendations";

export function queryOf<Name extends string>(
  names: readonly Name[],
  read: (name: Name) => string | null | undefined,
): string {
  const pairs = names.map((name) => [name, read(name)?.trim() ?? ""]);
  return String(new URLSearchParams(pairs.filter(([, value]) => value)));
}

/** Only the frame with images has a content security policy that lets any be fetched. */
export function frameAddress(query: string, base: string): string {
  const page = /(^|&)images=on(&|$)/i.test(query) ? "frame-with-images" : "frame";
  return new URL(`${page}.html${query && "?"}${query}`, base).href;
}
