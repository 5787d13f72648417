/** Addresses live in the fragment, which is never sent to the server. */
import { useLayoutEffect, useState } from "preact/hooks";

export interface Route {
  view: string;
  /** The item that is open over the view. */
  item: string | null;
}

function current(): Route {
  const [path = "", query] = location.hash.slice(2).split("?");
  return { view: path, item: new URLSearchParams(query).get("item") };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const follow = () => setRoute(current());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

export function itemAddress(item: string): string {
  return `#/${current().view}?${new URLSearchParams({ item })}`;
}

export function closeItem(): void {
  if (current().item !== null) location.replace(`#/${current().view}`);
}
