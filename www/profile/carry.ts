/**
 * Carrying a profile from a widget's frame to the full page, whose storage is apart from the frame's. It goes by message
 * between two windows of one origin: in an address it would enter the browser's history, which may be synced.
 */
import { readBackup, writeBackup } from "./backup.ts";
import type { Entry } from "./entry.ts";

const ADDRESS = "#/ratings?carried";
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

/** What the frame that opened this page sends. It never settles if no frame did. */
export function receiveCarried(): Promise<Entry[]> {
  return new Promise((resolve) => {
    const frame: Window | null = window.opener;
    if (!frame || location.hash !== ADDRESS) return;
    window.opener = null;
    onceFrom(frame, (backup) => resolve(readBackup(new Blob([String(backup)]))));
    frame.postMessage(REQUEST, location.origin);
  });
}
