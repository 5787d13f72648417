import { readFileSync } from "node:fs";
import { Profile } from "../../www/profile/profile.ts";
import { Shelf } from "../../www/profile/shelf.ts";

export const PLACE = "/films/default.rtree";
export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
export const size = (store) => Object.entries(store).flat().join("").length;

/** Like `localStorage`, its own keys are the stored ones. It may have a `limit` of keys or of characters. */
export function storage(items = {}, limit: { keys?: number; characters?: number } = {}) {
  const methods = {
    getItem(key) {
      return this[key] ?? null;
    },
    removeItem(key) {
      delete this[key];
    },
    setItem(key, value) {
      const next = { ...this, [key]: value };
      if (Object.keys(next).length > limit.keys || size(next) > limit.characters) {
        throw new DOMException("", "QuotaExceededError");
      }
      this[key] = value;
    },
  };
  return Object.assign(Object.create(methods), items);
}

export const open = (store, place = PLACE) => new Profile(new Shelf(place, () => store));
