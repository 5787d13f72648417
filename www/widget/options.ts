/** The attributes' meaning. The element and the frame each work it out, so the frame need not report on a change. */
import { attributesIn, idIn } from "./attributes.ts";
import type { Verdict } from "./protocol.ts";

export const THEMES = ["auto", "light", "dark"] as const;
export const DEFAULT_COUNT = 10;

export interface Options {
  item: string;
  itemTitle: string;
  count: number;
  genres: string[];
  isCompact: boolean;
  heading: string;
  /** Whether the list's items lead to the owner's pages, and not to their sheets. */
  hasDirectLinks: boolean;
  linkPattern: string;
  theme: string;
  /** As `#rrggbb`. */
  accent: string | null;
  /** Why the attributes cannot be followed. */
  problem: string | null;
}

/** Only a plain colour gets through: the host's text never reaches the frame's styles, where it could name a URL. */
function hexOf(colour: string): string | null {
  const pen = document.createElement("canvas").getContext("2d");
  if (!pen) return null;
  pen.fillStyle = "transparent";
  pen.fillStyle = colour;
  return /^#[\da-f]{6}$/.test(pen.fillStyle) ? pen.fillStyle : null;
}

/** `known` is the data's genres. */
export function optionsOf(query: string, known: string[], verdict?: Verdict): Options {
  const { text, choice, count, genres, problems } = attributesIn(query);
  const isCompact = choice("layout", ["full", "compact"]) === "compact";
  const linkPattern = text("link-pattern");
  const options = {
    item: idIn(text("item")),
    itemTitle: text("item-title").slice(0, 200),
    count: count(DEFAULT_COUNT),
    genres: genres(known),
    isCompact,
    heading: text("heading").slice(0, 200),
    hasDirectLinks: choice("links", isCompact || linkPattern ? ["direct", "sheet"] : ["sheet", "direct"]) === "direct",
    linkPattern,
    theme: choice("theme", THEMES),
    accent: text("accent") ? hexOf(text("accent")) : null,
  };
  choice("images", ["off", "on"]);
  if (text("accent") && !options.accent) problems.push("accent must be an opaque colour: hex, a name, rgb() or hsl()");
  if (isCompact && options.item) problems.push("the compact layout takes no item");
  return { ...options, problem: problems[0] ?? (verdict?.item === options.item ? verdict.problem : null) };
}
