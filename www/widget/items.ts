/** Between an owner's attributes and the catalogue: which item they mean, and where its card leads. */
import type { Engine, Item, ItemName } from "../engine/types.ts";

/** An address, a placeholder that was never filled, a script's word for nothing, or IMDb's id for a person. */
const NO_ID = /:\/\/|^www\.|[{}<>]|^(undefined|null|NaN|\[object .*|nm\d{7,})$/;

/** By its id, or else by its title, as many films have no IMDb id and a host cannot know the data's own. */
export async function find(engine: Engine, id: string, title: string): Promise<ItemName | null> {
  const isImdbId = /^tt\d+$/.test(id);
  const [listed] = isImdbId ? [] : await engine.items([id]);
  const mention = isImdbId ? { imdb: id, title } : { dataset: engine.info.name, item: id, title };
  return listed ?? (await engine.identify([mention])).mentions[0]?.item ?? null;
}

/** Why `text` cannot be an id. One that the catalogue merely lacks is no problem, as its item may be new. */
export async function idProblem(engine: Engine, text: string): Promise<string | null> {
  if (!text || /^tt\d+$/.test(text) || (await engine.items([text]))[0]) return null;
  if (NO_ID.test(text)) return `item "${text}" cannot be an id: give the data's own, or IMDb's id or address`;
  const [hit] = /\p{L}/u.test(text) ? await engine.search(text, { count: 1 }) : [];
  const isTitle = hit && [hit.title, `${hit.title} (${hit.year})`].includes(text);
  return isTitle ? `item "${text}" is a title, not an id: give "${hit.imdb ?? hit.item}"` : null;
}

/** What a name in a pattern or a template stands for: one of the item's fields, as text. */
export function textsOf(item: Item): Record<string, string> {
  const built = Object.entries(item).filter(([name]) => name !== "fields");
  const texts = built.map(([name, value]) => [name, [value ?? []].flat().join(", ")]);
  return Object.fromEntries([...Object.entries(item.fields), ...texts]);
}

/**
 * The whole address that a pattern such as `/reviews/{imdb}` gives for an item, or else its `own`. Null unless that is
 * on the web. A path leads from `page`.
 */
export function addressOf(item: Item, own: "link" | "image", pattern: string, page?: string): string | null {
  const texts = new Map(Object.entries(textsOf(item)));
  const names = [...pattern.matchAll(/{(.*?)}/g)].map(([, name = ""]) => name);
  const fits = pattern && names.every((name) => texts.get(name));
  const text = fits ? pattern.replace(/{(.*?)}/g, (_, name) => encodeURIComponent(texts.get(name) ?? "")) : item[own];
  try {
    const address = text ? new URL(text, page) : null;
    return address && /^https?:$/.test(address.protocol) ? address.href : null;
  } catch {
    return null;
  }
}

/** How many items to ask for, so that `count` are left by `distinct`. */
export const withSpares = (count: number): number => count * 3 + 10;

/** The first `count` items that are neither variants of one another, such as sizes, nor of those `shown` already. */
export function distinct<Listed extends Item>(items: Listed[], shown: (Item | null)[], count: number): Listed[] {
  const keyOf = ({ title, year, link }: Item) => JSON.stringify([title, year, link]);
  const met = new Set(shown.flatMap((item) => (item ? keyOf(item) : [])));
  return items.filter((item) => !met.has(keyOf(item)) && met.add(keyOf(item))).slice(0, count);
}
