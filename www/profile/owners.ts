/**
 * Two unrelated data sets can have one name and the same ids, as any two packed from a `ratings.csv` may. An entry's
 * title tells which of them it is about. One that is about another item than its id now names is set aside, under an id
 * that no catalogue answers to, until its own catalogue is back.
 */
import type { Engine, Item } from "../engine/types.ts";
import { merge, REMOVE } from "./edits.ts";
import type { Entry } from "./entry.ts";
import type { Profile } from "./profile.ts";

type Catalogue = Pick<Engine, "info" | "items" | "search">;

/** How far down a search for its old title a retitled item may come. */
const SEARCHED = 20;

/** Whether the entry's title is the item's, has since been corrected, lengthened or shortened, or was never known. */
async function fits({ title }: Entry, item: Item, catalogue: Catalogue): Promise<boolean> {
  if (title === item.title || title === item.item || title === "") return true;
  if (title.startsWith(item.title) && !/^[\p{L}\p{N}]/u.test(title.slice(item.title.length))) return true;
  return (await catalogue.search(title, { count: SEARCHED })).some((found) => found.item === item.item);
}

/** What those of `entries` that are wrong for this catalogue should be, by their present ids. */
async function corrections(entries: Iterable<Entry>, catalogue: Catalogue): Promise<Map<string, Entry>> {
  const name = `item:${encodeURIComponent(catalogue.info.name)}`;
  const own = [...entries].filter(({ id }) => id.startsWith(`${name}:`) || id.startsWith(`${name}/`));
  const ids = own.map(({ id }) => id.slice(id.indexOf(":", name.length) + 1));
  const items = own.length > 0 ? await catalogue.items(ids) : [];
  const corrected = new Map<string, Entry>();
  for (const [place, entry] of own.entries()) {
    const item = items[place];
    if (!item) continue;
    const id = `${name}:${ids[place]}`;
    if (entry.id === id ? await fits(entry, item, catalogue) : entry.title === item.title) {
      if (entry.id !== id || entry.title !== item.title) corrected.set(entry.id, { ...entry, id, title: item.title });
    } else if (entry.id === id) {
      corrected.set(id, { ...entry, id: `${name}/${entry.title.replaceAll(":", " ")}:${ids[place]}` });
    }
  }
  return corrected;
}

/** Entries from elsewhere, such as a backup, with the ids that they have beside this catalogue. */
export async function sortedOut(entries: Entry[], catalogue: Catalogue): Promise<Entry[]> {
  const corrected = await corrections(entries, catalogue);
  return entries.map((entry) => corrected.get(entry.id) ?? entry);
}

/** The same for a stored profile, in place. */
export async function sortOut(profile: Profile, catalogue: Catalogue): Promise<void> {
  const corrected = await corrections(profile.state.entries.values(), catalogue);
  profile.maintain([
    ...[...corrected.keys()].map((id) => [id, REMOVE] as const),
    ...[...corrected.values()].map(merge),
  ]);
}
