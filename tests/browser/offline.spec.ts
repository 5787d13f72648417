import { readFileSync } from "node:fs";
import { FILMS_2016 } from "../api/films.ts";
import {
  BACKUP,
  button,
  cards,
  download,
  entries,
  expect,
  find,
  go,
  pack,
  rate,
  searchBox,
  stored,
  TODAYS_FILMS,
  test,
  upload,
  visit,
} from "./visitor.ts";

test.use({ serviceWorkers: "allow" });

/** Waits for a finished snapshot other than `last`, and gives its name. */
async function snapshot(page, last?) {
  const finished = () =>
    page.evaluate(async () => {
      const names = await caches.keys();
      return names.length === 1 && (await caches.match("release.json")) ? names[0] : null;
    });
  await expect.poll(async () => [null, last].includes(await finished())).toBe(false);
  return finished();
}

async function importExport(page) {
  await page.getByRole("link", { name: /^Import/ }).click();
  await page.getByLabel("Choose a file").setInputFiles("tests/fixtures/imports/letterboxd-export.zip");
  await button(page, /^Import \d/).click();
}

test("it works offline, and a new release arrives whole at the next visit", async ({ page, host }) => {
  await visit(page, host.url);
  await snapshot(page);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  host.down = true;
  await devtools.send("Network.clearBrowserCache");
  await page.reload();
  await rate(page, "Fargo", 5);
  await expect(cards(page).first()).toContainText("Because you liked Fargo");
  await importExport(page);
  await button(page, "Undo").click();

  host.overrides.set("index.html", readFileSync("dist/site/index.html", "utf8").replace("<body>", '<body id="new">'));
  host.overrides.set("default.rtree", pack({ flags: ["--noun", "song"] }));
  const old = await snapshot(page);
  for (const down of [false, true]) {
    host.down = down;
    await page.reload();
    await expect(page.locator("#new").getByPlaceholder("Search songs")).toBeVisible();
    await snapshot(page, old);
  }
  await go(page, "My likes");
  await expect(entries(page)).toHaveText(["Fargo"]);
});

const DATA_FAULTS = {
  "is refused": (host) => host.overrides.set("default.rtree", 503),
  "is cut short": (host) => host.overrides.set("default.rtree", readFileSync(FILMS_2016).subarray(0, 9999)),
  "never comes": (host) => host.stalls.set("default.rtree", 0),
  "stalls half way": (host) => host.stalls.set("default.rtree", 50_000),
};

for (const [name, fault] of Object.entries(DATA_FAULTS)) {
  test(`when only the data file ${name}, the page and the widget use the copy`, async ({ page, host, logged }) => {
    await visit(page, host.url);
    const whole = await snapshot(page);
    fault(host);
    await page.reload();
    // Well within the time for which a download may stall.
    await expect(cards(page)).toHaveCount(10, { timeout: 10_000 });
    // Long enough for the page to have renewed its copy, which it must not.
    await page.waitForTimeout(2000);
    await visit(page, `${host.url}frame.html`);
    expect(await snapshot(page)).toBe(whole);
    expect(logged.splice(0).filter((line) => !line.includes("503"))).toEqual([]);
  });
}

test("a returning visitor starts on the copy, and moves to a new data file when it is there", async ({
  page,
  host,
}) => {
  await visit(page, host.url);
  await snapshot(page);
  host.overrides.set("default.rtree", readFileSync(TODAYS_FILMS));
  host.stalls.set("default.rtree", 50_000);
  await page.reload();
  await rate(page, "Fargo", 5);
  await searchBox(page).fill("Oppenheimer");
  await expect(page.locator(".results")).toContainText("The newest films here are from 2016");
  host.resume();
  await find(page, "Oppenheimer");
  expect(await stored(page)).toEqual({ Fargo: 5 });
});

test("a release that is only half there leaves the last snapshot", async ({ page, host }) => {
  await visit(page, host.url);
  const whole = await snapshot(page);
  host.overrides.set("release.json", JSON.stringify(["default.rtree", "index.html"]));
  host.requests.length = 0;
  await page.reload();
  await expect.poll(() => host.requests.some(({ url }) => url.endsWith("/index.html"))).toBe(true);
  await page.evaluate(() => navigator.locks.request(`rectree ${location.href} `, () => {}));
  expect(await snapshot(page)).toBe(whole);
});

test("different visitors cause the same requests, none with a body", async ({ browser, host }) => {
  async function record(act) {
    host.requests.length = 0;
    const context = await browser.newContext({ serviceWorkers: "allow" });
    // This sees the page, its worker and the service worker, whatever origin they ask.
    const seen = [];
    context.on("request", (request) => seen.push(request));
    const page = await context.newPage();
    await visit(page, host.url);
    const first = await snapshot(page);
    await act(page);
    await page.goto("about:blank");
    await visit(page, host.url);
    await snapshot(page, first);
    await context.close();

    const sent = seen.filter((request) => !/^(blob|data):/.test(request.url()));
    expect(sent.some((request) => request.serviceWorker())).toBe(true);
    expect(sent.filter((request) => !request.url().startsWith(host.url) || request.postData())).toEqual([]);
    expect(host.requests.filter(({ method, bodyBytes, cookie }) => method !== "GET" || bodyBytes || cookie)).toEqual(
      [],
    );
    // The browser checks the service worker for updates at times of its own.
    const listed = (urls) => urls.filter((url) => !url.endsWith("/service-worker.js")).sort();
    return {
      browser: listed(sent.map((request) => request.url())),
      server: listed(host.requests.map(({ url }) => url)),
    };
  }

  const idle = await record(() => {});
  const busy = await record(async (page) => {
    await rate(page, "Amelie", 5);
    await page.getByRole("searchbox").fill("Сталкер 千と千尋");
    await page.getByRole("searchbox").press("Escape");
    await button(cards(page).first(), /^Watchlist/).click();
    await cards(page).first().getByRole("link").first().click();
    await button(page, "Close").click();
    await go(page, "The tree");
    await go(page, "Movie night");
    await upload(page, "Add a friend’s backup", BACKUP);
    await go(page, "My ratings");
    await download(page, "Save a backup");
  });
  expect(busy).toEqual(idle);
  // The unmatched rows that this leaves are tried again at the second visit.
  const importer = await record(async (page) => {
    await importExport(page);
    await expect(cards(page).first()).toContainText("Because you liked");
  });
  expect(importer).toEqual(idle);
  expect(idle.server.filter((url) => url.includes("importer_bg"))).toHaveLength(1);
  expect(idle.server.filter((url) => url.includes("pack"))).toEqual([]);
});

test("the content security policy names no other origin, and binds the worker", async ({ page, host }) => {
  await visit(page, host.url);
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  const sources = policy.split(";").flatMap((directive) => directive.trim().split(" ").slice(1));
  expect(policy).toMatch(/^default-src 'none'/);
  expect(new Set(sources)).toEqual(new Set(["'none'", "'self'", "'wasm-unsafe-eval'", "blob:", "data:"]));
  // A worker inherits the policy only if it comes from a blob.
  expect(page.workers().map((worker) => worker.url().slice(0, 5))).toEqual(["blob:"]);
});
