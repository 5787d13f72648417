/** How entries are named. What the names mean, and when two are one film, is for the engine's `identify` to say. */
import type { Info, ItemName, Mention } from "../engine/types.ts";
import { type Entry, isImdbId } from "./entry.ts";

/** The first release set an entry aside by writing its title after the data set's name. */
const OWN_ID = /^item:([^:/]*)(?:\/[^:]*)?:(.*)$/s;
const LINK = /^(boxd\.it|letterboxd\.com)\//;

export function ownId(item: string, { name }: Info): string {
  return `item:${encodeURIComponent(name)}:${item}`;
}

/** The id under which a new entry for the item is stored. */
export function stableId({ item, imdb }: Pick<ItemName, "item" | "imdb">, info: Info): string {
  return imdb ?? ownId(item, info);
}

type Named = Pick<Entry, "id" | "also">;

const idsOf = ({ id, also }: Named): string[] => (also ? [id, ...also] : [id]);

export const imdbOf = (entry: Named): string | undefined => idsOf(entry).find(isImdbId);
export const linkOf = (entry: Named): string | undefined => idsOf(entry).find((id) => LINK.test(id));

/** `also` for an entry under `id` that stands for all of `others`. An id that is only a title says nothing more. */
export function otherIds(id: string, ...others: Named[]): string[] | undefined {
  const isTelling = (other: string) => other !== id && (isImdbId(other) || LINK.test(other) || OWN_ID.test(other));
  const ids = [...new Set(others.flatMap(idsOf))].filter(isTelling);
  return ids.length > 0 ? ids : undefined;
}

/** The entry under an id that is not taken, and that no item will ever have. */
export function setAside(entry: Entry, isTaken: (id: string) => boolean): Entry {
  let id = `aside:${entry.title.slice(0, 100)}:${entry.id}`;
  while (isTaken(id)) id += "+";
  return { ...entry, id, also: otherIds(id, entry) };
}

export function mentionOf(entry: Entry, { name }: Info): Mention {
  const { title, year, originalTitle, tmdb, tv, fingerprint, rejected } = entry;
  const mention: Mention = { title, year: year !== null && Math.abs(year) < 10_000 ? year : null };
  for (const id of idsOf(entry)) {
    const [, dataset, item] = OWN_ID.exec(id) ?? [];
    const isOurs = dataset !== undefined && dataset === encodeURIComponent(name);
    // Of several own ids the latest counts, and this data set's before another's.
    if (isOurs || (item !== undefined && mention.dataset !== name)) {
      Object.assign(mention, { dataset: isOurs ? name : `other ${dataset}`, item });
    } else if (isImdbId(id)) mention.imdb ??= id;
    else if (LINK.test(id)) mention.letterboxd ??= id;
  }
  if (originalTitle) mention.originalTitle = originalTitle;
  if (tmdb) mention.tmdb = tmdb;
  if (tv) mention.tv = tv;
  if (fingerprint) mention.fingerprint = fingerprint;
  if (rejected) mention.rejected = rejected;
  return mention;
}

/** Whether two versions of an entry name their item in the same way. */
export function isNamedAlike(a: Entry, b: Entry): boolean {
  const names = ({ title, year, originalTitle, tmdb, tv, fingerprint, also, rejected }: Entry) =>
    JSON.stringify([title, year, originalTitle, tmdb, tv, fingerprint, also, rejected]);
  return a === b || names(a) === names(b);
}
