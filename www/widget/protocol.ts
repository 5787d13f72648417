/** What the element and its frame tell each other. */
import type { WidgetAttributes, WidgetError } from "./types.ts";

/**
 * All that the frame says: that it has started, then how loading went. It says this before it reads the visitor's
 * ratings, and answers no message, so neither the words nor their timing can tell the host anything about them.
 */
export type Report =
  { rectree: "started" } | { rectree: "ready"; genres: string[] } | ({ rectree: "error" } & WidgetError);

/** All that the element says: its attributes, in the form of the frame's own query string. */
export interface Update {
  rectree: "attributes";
  query: string;
}

export const ATTRIBUTES = ["data", "item", "item-title", "count", "genres", "theme", "accent"] as const;

export const HEIGHT = 640;
export const RADIUS = 12;
export const FRAME_TITLE = "RecTree recommendations";

export function queryOf(read: (name: keyof WidgetAttributes) => string | null | undefined): string {
  const pairs = ATTRIBUTES.map((name) => [name, read(name)?.trim() ?? ""]);
  return String(new URLSearchParams(pairs.filter(([, value]) => value)));
}

export function frameAddress(query: string, base: string): string {
  return new URL(`frame.html${query && "?"}${query}`, base).href;
}
