/**
 * Carrying a profile from a widget's frame to the full page, whose storage is apart from the frame's. It goes by message
 * between two windows of one origin: in an address it would enter the browser's history, which may be synced.
 */
import { readBackup, writeBackup } from "./backup.ts";
import type { Entry } from "./entry.ts";

const VIEW = "#/ratings";
const ADDRESS = `${VIEW}?carried`;
const REQUEST = "rectree-carry";

function onceFrom(source: Window, take: (data: unknown) => void): void {
  addEventListener("message", function listener(event) {
    if (event.source !== source || event.origin !== location.origin) return;
    removeEventListener("message", listener);
    take(event.data);
  });
}

/** Opens `page`, and sends it the entries when it asks. False if the browser gives no way to reach it. */
export function carry(page: URL, entries: () => Iterable<Entry>): boolean {
  const opened = open(new URL(ADDRESS, page));
  if (opened) onceFrom(opened, () => opened.postMessage(writeBackup(entries()), location.origin));
  return opened !== null;
}

/**
 * What the frame that opened this page sends, or null if this is no such visit. Ask at once, as the visitor may leave the
 * frame's page at any moment, and it then never settles.
 */
export function receiveCarried(): Promise<Entry[]> | null {
  if (location.hash !== ADDRESS) return null;
  history.replaceState(null, "", VIEW);
  const frame: Window | null = window.opener;
  window.opener = null;
  return new Promise((resolve) => {
    if (!frame) return;
    onceFrom(frame, (backup) => resolve(readBackup(new Blob([String(backup)]))));
    frame.postMessage(REQUEST, location.origin);
  });
}
