/** The frame's whole contact with the page around it. */
import { useLayoutEffect, useState } from "preact/hooks";
import { isStep, type Trail } from "../../profile/trail.ts";
import { idIn } from "../attributes.ts";
import type { Report, Update } from "../protocol.ts";

let isReady = false;

/** Any page may embed the frame, so a report is public. Nothing follows "ready": a later fault could be the ratings'. */
export function report(message: Report): void {
  if (!isReady) parent.postMessage(message, "*");
  isReady ||= message.rectree === "ready";
}

export interface Host {
  /** The attributes: first the frame's own query string, then the element's as they change. */
  query: string;
  /** The host page's address. A plain iframe does not learn it. */
  page?: string;
  isNear: boolean;
}

/** Follows the element, and hands the visitor's deeds to `trail`. */
export function useHost(trail: Trail | null): Host {
  const [host, setHost] = useState<Host>({ query: location.search.slice(1), isNear: location.hash !== "#asleep" });
  useLayoutEffect(() => {
    addEventListener("message", ({ source, origin, data }: MessageEvent<Partial<Update> | null>) => {
      if (source !== parent || data?.rectree !== "attributes" || typeof data.query !== "string") return;
      const steps = Array.isArray(data.deeds) ? data.deeds.filter(isStep) : [];
      for (const [deed, id] of steps) trail?.note([deed, idIn(id.trim())]);
      // A script of the host's must not be able to send requests for the picks' images to a server of its own.
      const page = String(data.page).startsWith(`${origin}/`) ? data.page : `${origin}/`;
      setHost({ query: data.query, page: origin === "null" ? undefined : page, isNear: data.isNear !== false });
    });
    report({ rectree: "started" });
  }, [trail]);
  return host;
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
