/** The page and the widget on the start of the data file, while the rest is on its way. */
import { readFileSync } from "node:fs";
import { startHost } from "../../scripts/static-host.ts";
import {
  button,
  cards,
  checkView,
  entries,
  expect,
  giveStars,
  go,
  returnWith,
  searchBox,
  stored,
  TODAYS_FILMS,
  titles,
  visit,
} from "./visitor.ts";
import { events, expectList, test } from "./widget-host.ts";

const FILE = process.env.DATA ?? TODAYS_FILMS;
test.use({ films: FILE });

/** The start's section ends here, by the length in its envelope. */
const startEnd = () => 24 + readFileSync(FILE).readUInt32LE(16);
const waiting = (within) => within.getByText("Fetching the rest of the");
const stall = (host) => host.stalls.set("default.rtree", 300_000);
const rated = (title, year, id) => ({ id, title, year, rating: { value: 5, min: 0.5, max: 5 }, at: 1 });

test("at most 560 kB of everything is needed for the first list", async ({ page, host }) => {
  // Gzip adds a few bytes to what is compressed already.
  const data = startEnd() + 200;
  host.stalls.set("default.rtree", data);
  await visit(page, host.url);
  const code = host.requests.filter(({ url }) => !url.endsWith(".rtree"));
  const sent = code.reduce((sum, { sentBytes }) => sum + sentBytes, data);
  expect(sent).toBeGreaterThan(300_000);
  expect(sent).toBeLessThanOrEqual(560_000);
});

test("ratings count at once, and nothing moves or is lost when the rest arrives", async ({ page, host }) => {
  stall(host);
  await visit(page, host.url);
  await giveStars(page.locator(".question").first(), 5);
  await page.mouse.move(0, 0);
  await expect(page.getByText("Because you liked").first()).toBeVisible();
  const kept = await stored(page);
  await go(page, "My ratings");
  await expect(entries(page)).toHaveText(Object.keys(kept));
  await go(page, "For you");

  const questions = () => page.locator(".question").evaluateAll((all) => all.map((one) => one.dataset.item));
  const places = () =>
    page.getByRole("slider").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  await expect(page.locator(".question")).toHaveCount(8);
  await cards(page).nth(1).hover();
  const shown = async () => [await titles(page), await questions(), await places()];
  const before = await shown();
  host.resume();
  // The importer is fetched once the whole data is in use.
  await expect.poll(() => host.requests.some(({ url }) => url.includes("importer_bg"))).toBe(true);
  expect(await shown()).toEqual(before);

  await giveStars(cards(page).nth(1), 4);
  expect(await stored(page)).toEqual({ ...kept, [before[0][1]]: 4 });
  await expect.poll(() => page.workers().length).toBe(1);
});

test("an item's sheet stays as it is while it is open", async ({ page, host }) => {
  stall(host);
  await visit(page, host.url);
  await cards(page).first().getByRole("link").first().click();
  const stars = page.locator(".item-view").getByRole("slider");
  const before = await stars.boundingBox();
  host.resume();
  await expect.poll(() => host.requests.some(({ url }) => url.includes("importer_bg"))).toBe(true);
  await giveStars(page.locator(".item-view"), 5);
  await expect(page.getByText("Your other ratings predict")).toBeVisible();
  expect((await stars.boundingBox()).y).toBe(before.y);
});

test("a search and an import wait for the whole catalogue", async ({ page, host }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  stall(host);
  await visit(page, host.url);
  await page.getByRole("link", { name: /^Import/ }).click();
  await checkView(page, waiting(page));
  await searchBox(page).fill("Sabrina");
  await checkView(page, waiting(page.locator(".results")));
  host.resume();
  await expect(page.locator(".results .row").first()).toContainText("Sabrina");
  await expect(page.getByLabel("Choose a file")).toBeAttached();
});

test("if the rest never comes the list stays, and it can be tried again", async ({ page, host }) => {
  stall(host);
  await page.clock.install();
  await visit(page, host.url);
  await go(page, "The tree");
  await expect(async () => {
    await page.clock.fastForward(15_000);
    await expect(page.getByRole("alert")).toContainText("only some could be downloaded", { timeout: 500 });
  }).toPass();
  await go(page, "For you");
  await expect(cards(page)).toHaveCount(10);
  await go(page, "The tree");
  host.stalls.clear();
  await button(page, "Try again").click();
  await expect(page.getByRole("heading", { name: "The tree of taste" })).toBeVisible();
});

test("a stored rating of an item that is still to come is left alone", async ({ page, host }) => {
  stall(host);
  await returnWith(page, host.url, [rated("Lamerica", 1994, "tt0110299"), rated("Fargo", 1996, "tt0116282")]);
  await expect(page.getByText("Because you liked Fargo").first()).toBeVisible();
  await go(page, "My ratings");
  await expect(waiting(page)).toBeVisible();
  host.resume();
  await expect(entries(page).and(page.getByRole("link"))).toHaveCount(2);
});

test("a rating that is stored under another item's id makes the page wait", async ({ page, host }) => {
  stall(host);
  await returnWith(page, host.url, [rated("A Tale of Another Catalogue", 1950, "item:ml-latest-small:1")]);
  await expect.poll(() => page.workers().length).toBe(2);
  await page.waitForTimeout(2000);
  await expect(cards(page)).toHaveCount(0);
  host.resume();
  await expect(cards(page)).toHaveCount(10);
  expect(await stored(page)).toEqual({ "A Tale of Another Catalogue": 5 });
});

test("the widget lists and takes ratings, and says once that it is ready", async ({ page, site, embed }) => {
  stall(site);
  const frame = await embed();
  await expectList(frame);
  await giveStars(frame.locator(".question").first(), 5);
  await expect(frame.getByText("Because you liked").first()).toBeVisible();
  await searchBox(frame).fill("Sabrina");
  await expect(waiting(frame)).toBeVisible();
  const heard = await page.evaluate(() => window.heard);
  site.resume();
  await expect(frame.locator(".results .row").first()).toContainText("Sabrina");
  expect([await events(page), await page.evaluate(() => window.heard)]).toEqual([["ready"], heard]);
  expect(Object.values(await stored(frame))).toEqual([5]);
});

test("`load` gives an early engine to those who ask, and resolves with the whole data", async ({ page, host }) => {
  const cdn = await startHost("dist");
  cdn.stalls.set("site/default.rtree", 300_000);
  host.overrides.set("index.html", '<!doctype html><link rel="icon" href="data:,">');
  await page.goto(host.url);
  const facts = "async (engine) => [engine.isEarly, engine.info.items, (await engine.recommend([])).length]";
  const early = await page.evaluate(`import("${cdn.url}browser.js")
    .then(({ load }) => new Promise((onEarly) => { window.whole = load({ onEarly, prepareImports: false }); }))
    .then(${facts})`);
  cdn.resume();
  const whole = await page.evaluate(`whole.then(${facts})`).finally(cdn.close);
  expect([early[0], early[2], whole[0], whole[2]]).toEqual([true, 10, false, 10]);
  expect(early[1]).toBeLessThan(whole[1] / 2);
});
