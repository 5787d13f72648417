/** What a browser does to stored ratings that no feature test can show. */

/** Safari, and every browser on an iPhone. Chromium names WebKit too. */
const isWebKit = /AppleWebKit\//.test(navigator.userAgent) && !/Chrom(e|ium)\//.test(navigator.userAgent);

/** WebKit holds a frame's storage in memory alone, unless the page around it has the very same origin. */
export function forgetsOnQuitting(): boolean {
  return isWebKit && [...location.ancestorOrigins].some((origin) => origin !== location.origin);
}

/** An app that is installed from Safari has storage of its own, which starts empty. */
export function isInstalledApart(): boolean {
  return isWebKit && "standalone" in navigator && navigator.standalone === true;
}
