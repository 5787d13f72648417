/** What the owner has set, and the element that it comes to. */
import type { Engine, Item } from "../../engine/types.ts";
import { idProblem } from "../items.ts";
import { optionsOf } from "../options.ts";
import type { StripAttributes, WidgetAttributes } from "../types.ts";

export type Fields = StripAttributes & WidgetAttributes;
export type Kind = "rate" | "item" | "picks" | "strip";

const LOOKS = ["theme", "accent"] as const;
const LIST = ["count", "genres", "link-pattern", "images"] as const;

/** The fields that each kind of element has. The others keep their values, but are not part of the snippet. */
export const FIELDS: Record<Kind, (keyof Fields)[]> = {
  rate: ["data", ...LIST, "heading", ...LOOKS],
  item: ["data", "item", "item-title", ...LOOKS],
  picks: ["data", "layout", ...LIST, "heading", "viewed", ...LOOKS],
  strip: ["data", "item", "mode", "layout", ...LIST],
};

export interface Made {
  tag: "rectree-widget" | "rectree-strip";
  attributes: Record<string, string>;
}

export const idOf = (item: Item | undefined): string => item?.imdb ?? item?.item ?? "";

/** Unless the owner has chosen, a strip has images if the `sample` has one, and a personal list has none. */
export function imagesOf(kind: Kind, { images }: Fields, sample: Item | undefined): string {
  return images ?? (kind === "strip" && sample?.image ? "on" : "off");
}

/** `sample` stands in where the owner has given no item. */
export function madeOf(kind: Kind, fields: Fields, sample: Item | undefined): Made {
  const isStrip = kind === "strip";
  const images = imagesOf(kind, fields, sample);
  const set: Fields = {
    ...fields,
    item: isStrip && fields.mode === "trending" ? "" : fields.item?.trim() || idOf(sample),
    layout: isStrip ? fields.layout : "compact",
    // The usual value needs no attribute.
    images: images === (isStrip ? "on" : "off") ? "" : images,
  };
  const pairs = FIELDS[kind].map((name) => [name, set[name]?.trim()]).filter(([, value]) => value);
  return { tag: isStrip ? "rectree-strip" : "rectree-widget", attributes: Object.fromEntries(pairs) };
}

/** Why the element would not work, if it would not. */
export async function problemOf({ tag, attributes }: Made, engine: Engine): Promise<string | null> {
  const { count = "", genres = "", accent = "", item = "" } = attributes;
  const options = optionsOf(String(new URLSearchParams({ count, genres, accent, item })), engine.info.genres);
  const isBasket = tag === "rectree-strip" && item.includes(",");
  return options.problem ?? (isBasket ? null : idProblem(engine, options.item));
}
