/**
 * A view is named in the address's fragment, which is never sent to the server. An open item is not, since addresses go
 * into the browser's history and its sync: it is the state of a step in the tab's own Back list.
 */
import { createContext } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export interface Route {
  view: string;
  /** The item that is open over the view. */
  item: string | null;
  /** Tells one arrival at a view from another in the Back list. Opening an item keeps it. */
  step: number;
}

const MOVES = ["hashchange", "popstate"];

function currentView(): string {
  return location.hash.slice(2).split("?")[0] ?? "";
}

export function viewAddress(): string {
  return `#/${currentView()}`;
}

/** The item of a link that `itemLink` made. */
export function linkedItem(): string | null {
  return new URLSearchParams(location.hash.split("?")[1]).get("item");
}

export function itemLink(page: URL, item: string): string {
  return new URL(`#/?${new URLSearchParams({ item })}`, page).href;
}

function current(): Route {
  const linked = linkedItem();
  if (linked !== null) {
    history.replaceState({ step: Date.now() }, "", viewAddress());
    history.pushState({ ...history.state, item: linked }, "");
  }
  if (!history.state?.step) history.replaceState({ ...history.state, step: Date.now() }, "");
  return { view: currentView(), item: history.state.item ?? null, step: history.state.step };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useLayoutEffect(() => {
    const follow = () => setRoute(current());
    for (const name of MOVES) addEventListener(name, follow);
    return () => {
      for (const name of MOVES) removeEventListener(name, follow);
    };
  }, []);
  return route;
}

function openItem(item: string): void {
  // The step of an item that was closed is used again, so that Back does not have to pass one for each.
  history[history.state?.item === null ? "replaceState" : "pushState"]({ ...history.state, item }, "");
  dispatchEvent(new PopStateEvent("popstate"));
}

export function closeItem(): void {
  if (current().item === null) return;
  history.replaceState({ ...history.state, item: null }, "");
  dispatchEvent(new PopStateEvent("popstate"));
}

/** How a link opens an item. The widget has its own way, as a frame's steps would count in the host's history. */
export const OpenItem = createContext(openItem);
