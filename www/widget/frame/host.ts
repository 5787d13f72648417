/** The frame's whole contact with the page around it. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { Report, Update } from "../protocol.ts";

let isReady = false;

/** Any page may embed the frame, so a report is public. Nothing follows "ready": a later fault could be the ratings'. */
export function report(message: Report): void {
  if (!isReady) parent.postMessage(message, "*");
  isReady ||= message.rectree === "ready";
}

/** The attributes as a query string: first the frame's own, then the element's as they change. */
export function useAttributes(): string {
  const [query, setQuery] = useState(location.search.slice(1));
  useLayoutEffect(() => {
    addEventListener("message", ({ source, data }: MessageEvent<Partial<Update> | null>) => {
      if (source === parent && data?.rectree === "attributes" && typeof data.query === "string") setQuery(data.query);
    });
    report({ rectree: "started" });
  }, []);
  return query;
}

/**
 * Follows the components' links to `#/…` without navigating. A frame's navigations count in the host's
 * `history.length`, and one to a fragment may scroll the host.
 */
export function useHomeLinks(follow: () => void): void {
  useLayoutEffect(() => {
    function onClick(event: MouseEvent): void {
      if (event.defaultPrevented || !(event.target as Element).closest("a[href^='#']")) return;
      event.preventDefault();
      follow();
    }
    addEventListener("click", onClick);
    return () => removeEventListener("click", onClick);
  }, [follow]);
}
