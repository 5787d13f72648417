import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Item } from "../engine/types.ts";

/** Where an item has a page or a picture of its owner's that is to be used. */
export interface Owner {
  linkOf(item: Item): string | null;
  imageOf(item: Item): string | null;
}

/** Only a widget's list of picks has a provider, so nothing else can fetch an image. */
export const OwnerContext = createContext<Owner | null>(null);

/** Null also for something that is only named, and has no entry in the catalogue. */
export function useOwners(address: keyof Owner, item: Partial<Item>): string | null {
  const owner = useContext(OwnerContext);
  return owner && item.fields ? owner[address](item as Item) : null;
}
