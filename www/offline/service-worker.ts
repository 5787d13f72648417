/**
 * Use offline. A visit is served wholly by the network or wholly by one snapshot of the site, so it never mixes two
 * releases. The page asks for a new snapshot once it has started.
 */
import { isHashed, latestSnapshot, takeSnapshot } from "./snapshot.ts";

declare const self: ServiceWorkerGlobalScope;

/** How long a visit waits for a poor connection before it takes the snapshot. */
const PATIENCE_MS = 4000;

/** Where each open page came from. */
const sources = new Map<string, "network" | "snapshot">();

self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  if (event.data !== "snapshot") return;
  // Without a connection or room for it, the last snapshot stays.
  event.waitUntil(takeSnapshot().catch(() => {}));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(self.registration.scope)) return;
  event.respondWith(request.mode === "navigate" ? page(event) : file(event));
});

async function saved(url: string): Promise<Response | undefined> {
  const snapshot = await latestSnapshot().catch(() => undefined);
  return snapshot?.match(url, { ignoreVary: true });
}

async function page({ request, resultingClientId }: FetchEvent): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const usable = fresh.then((response) => response.status < 500).catch(() => false);
  const { origin, pathname } = new URL(request.url);
  const copy = await saved(origin + pathname.replace(/\/$/, "/index.html"));
  const late = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
  const useCopy = copy && !(await Promise.race([usable, late]));
  sources.set(resultingClientId, useCopy ? "snapshot" : "network");
  return useCopy ? copy : fresh;
}

async function file({ request, clientId }: FetchEvent): Promise<Response> {
  const source = sources.get(clientId);
  if (source === "snapshot" || isHashed(request.url)) return (await saved(request.url)) ?? fetch(request);
  if (source === "network") return fetch(request);
  // The browser has restarted this worker since the page opened.
  return fetch(request).catch(async () => (await saved(request.url)) ?? Response.error());
}
