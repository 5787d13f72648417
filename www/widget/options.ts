/** The attributes' meaning. The element and the frame each work it out, so the frame need not report on a change. */

export const THEMES = ["auto", "light", "dark"];
export const DEFAULT_COUNT = 10;
export const LONGEST_LIST = 50;

export interface Options {
  item: string;
  itemTitle: string;
  count: number;
  genres: string[];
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
export function optionsOf(query: string, known: string[]): Options {
  const given = new URLSearchParams(query);
  const text = (name: string) => given.get(name)?.trim() ?? "";
  const count = Number(text("count") || DEFAULT_COUNT);
  const theme = text("theme").toLowerCase() || "auto";
  const accent = text("accent") ? hexOf(text("accent")) : null;

  const spelling = (name: string) => known.find((genre) => genre.toLowerCase() === name.toLowerCase());
  // A genre's own name may hold a comma.
  const names = spelling(text("genres")) ? [text("genres")] : text("genres").split(",");
  const wanted = names.map((name) => name.trim()).filter(Boolean);
  const unknown = wanted.find((name) => !spelling(name));

  const problem = [
    (Number.isInteger(count) && count >= 1 && count <= LONGEST_LIST) ||
      `count must be a whole number from 1 to ${LONGEST_LIST}`,
    THEMES.includes(theme) || "theme must be auto, light or dark",
    !text("accent") || accent !== null || "accent must be an opaque colour: hex, a name, rgb() or hsl()",
    !unknown || `there is no genre "${unknown}"; the data has ${known.join(", ") || "none"}`,
  ].find((check) => check !== true);

  return {
    item: text("item"),
    itemTitle: text("item-title").slice(0, 200),
    count,
    genres: wanted.flatMap((name) => spelling(name) ?? []),
    theme,
    accent,
    problem: problem ?? null,
  };
}
