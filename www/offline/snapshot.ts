/** A whole copy of the site in one cache. It counts only once its last entry, the list of files, is written. */

declare const self: ServiceWorkerGlobalScope;

const scope = self.registration.scope;
/** A URL holds no space, so no site's prefix starts another's. */
const PREFIX = `rectree ${scope} `;
const RELEASE = `${scope}release.json`;

/** Whether the file's name changes with its content. */
export function isHashed(url: string): boolean {
  return url.startsWith(`${scope}assets/`);
}

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

export async function latestSnapshot(): Promise<Cache | undefined> {
  for (const cacheName of (await ownCaches()).reverse()) {
    if (await caches.match(RELEASE, { cacheName })) return caches.open(cacheName);
  }
  return undefined;
}

export function takeSnapshot(): Promise<unknown> {
  return navigator.locks.request(PREFIX, async () => {
    const release = await fetchWhole(RELEASE);
    const paths: string[] = await release.clone().json();
    const last = await latestSnapshot();
    const files = new Map<string, Response>();
    for (const url of paths.map((path) => scope + path)) {
      files.set(url, (isHashed(url) && (await last?.match(url))) || (await fetchWhole(url)));
    }

    // While a release is being uploaded, its page and its list can disagree.
    const page = (await files.get(`${scope}index.html`)?.clone().text()) ?? "";
    if (page.match(/assets\/[\w.-]+/g)?.some((path) => !paths.includes(path))) return;

    const older = await ownCaches();
    const cache = await caches.open(PREFIX + crypto.randomUUID());
    for (const [url, response] of files) await cache.put(url, response);
    await cache.put(RELEASE, release);
    await Promise.all(older.map((name) => caches.delete(name)));
  });
}

async function fetchWhole(url: string): Promise<Response> {
  const response = await fetch(url, { cache: isHashed(url) ? "default" : "no-cache" });
  const body = await response.blob();
  // Some hosts answer for a missing file with a page and status 200.
  const isPage = /^\s*<(!doctype|html)/i.test(await body.slice(0, 64).text());
  if (!response.ok || (isPage && !url.endsWith(".html"))) throw new Error(`${url} is missing`);
  return new Response(body, { headers: { "content-type": body.type } });
}
