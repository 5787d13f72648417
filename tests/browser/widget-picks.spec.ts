/** "Picked for you" from what the host says was viewed and bought. */
import { button, cards, entries, expect, rate, searchBox, titles } from "./visitor.ts";
import { addPictures, expectEvents, expectList, set, shopFile, test } from "./widget-host.ts";

const SHOP = shopFile();
const COMPACT = '<rectree-widget data="shop.rtree" layout="compact" count="4" heading="<b>Yours</b>"></rectree-widget>';

test.beforeEach(({ site, host }) => {
  site.overrides.set("shop.rtree", SHOP);
  addPictures(host);
});

const tell = (page, deed, id) =>
  page.locator("rectree-widget").evaluate((widget, [deed, id]) => widget[deed](id), [deed, id]);
const parities = async (frame) => (await titles(frame)).map((title) => title.split(" ")[1] % 2).join("");
const pictures = (host) => host.requests.filter(({ url }) => url.endsWith(".svg"));

test("a purchase counts for more than a view, and the reader can see and erase both", async ({ page, embed, host }) => {
  const frame = await embed(COMPACT);
  await expect(frame.getByRole("heading", { name: "<b>Yours</b>" })).toBeVisible();
  // As React sets an attribute, which must leave the method in place.
  await page.locator("rectree-widget").evaluate((widget) => void Object.assign(widget, { viewed: "i1" }));
  await expect.poll(() => parities(frame)).toBe("1111");
  await tell(page, "bought", "i2");
  await tell(page, "viewed", "i1");
  await expect.poll(() => parities(frame)).toMatch(/^000/);
  expect(pictures(host)).toEqual([]);

  await page.reload();
  await button(frame, "What it remembers").click();
  await expect(frame.locator(".remembered li")).toHaveText(["Thing 1viewed", "Thing 2bought"]);
  await expect(entries(frame)).toHaveCount(0);
  await button(frame, "Forget Thing 2").click();
  await button(frame, "Back").click();
  await expect.poll(() => parities(frame)).toBe("1111");
  await button(frame, "What it remembers").click();
  await button(frame, "Erase everything").click();
  await button(frame, "Erase for good").click();
  await expect(frame.getByText("Nothing is remembered")).toBeVisible();
  expect(await frame.locator("html").evaluate(() => localStorage.length)).toBe(0);
});

test("a pick leads straight to the owner's page", async ({ page, embed, host }) => {
  const frame = await embed(COMPACT);
  await expectList(frame, 4);
  const [first] = await titles(frame);
  host.overrides.set(first.split(" ")[1], "The product's page");
  await cards(frame).first().click();
  await expect(page).toHaveURL(`${host.origin.replace("127.0.0.1", "localhost")}/p/${first.split(" ")[1]}`);
});

test("a widget that is not shown remembers a view without loading any data", async ({ page, embed, site }) => {
  const hidden = await embed('<rectree-widget data="shop.rtree" viewed="i3" hidden></rectree-widget>');
  await expect.poll(() => page.evaluate(() => heard.length)).toBe(1);
  await expect(hidden.locator("#app")).toBeAttached();
  expect(site.requests.filter(({ url }) => /\bi3\b|^[^?]*\.(wasm|rtree)$/.test(url))).toEqual([]);
  const frame = await embed(COMPACT);
  await button(frame, "What it remembers").click();
  await expect(frame.locator(".remembered li")).toHaveText(["Thing 3viewed"]);
});

test("a view is never a rating, and changes none", async ({ page, embed }) => {
  const frame = await embed();
  await rate(frame, "Toy Story", 1);
  await expect(frame.getByRole("heading", { name: "Picked for you" })).toBeVisible();
  const profile = () =>
    frame.locator("html").evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith("rectree "))
        .sort(),
    );
  const before = await profile();
  await tell(page, "bought", "tt0114709");
  await tell(page, "viewed", "https://www.imdb.com/title/tt0120737/");
  await expect(frame.locator(".because").first()).toContainText("Because you viewed The Lord of the Rings");
  await expect(frame.locator(".picks")).not.toContainText(/you (liked|bought)/);
  expect(await profile()).toEqual(before);

  // The sheet's prediction is made from the ratings alone.
  const card = cards(frame).first();
  const predicted = await card.locator(".forecast b").textContent();
  await card.getByRole("link").first().click();
  await expect(frame.locator("dialog .forecast b").first()).toHaveText(predicted);
});

test("images are fetched only if the owner turns them on, and the reader is told", async ({
  page,
  embed,
  host,
  site,
}) => {
  const frame = await embed(COMPACT);
  await expectList(frame, 4);
  const send = (update) =>
    page.locator("iframe").evaluate((frame, update) => frame.contentWindow.postMessage(update, "*"), update);
  await send({ rectree: "attributes", query: "layout=compact&count=3&images=on" });
  await expectList(frame, 3);
  await expect(frame.locator("img")).toHaveCount(0);

  await set(page, { images: "on" });
  await expect(frame.getByText("The server of these pictures can tell what was picked for you.")).toBeVisible();
  await expect.poll(() => pictures(host).length).toBe(4);

  // Paths lead from the host's own origin, whatever a script there claims.
  for (let at = 0; at < 30; at++) host.overrides.set(`${at}.svg`, host.overrides.get("pictures/0.svg"));
  await send({ rectree: "attributes", query: "layout=compact&count=2", page: site.url });
  await expectList(frame, 2);
  const sources = await frame.locator("img").evaluateAll((all) => all.map(({ src }) => new URL(src).origin));
  expect(sources).toEqual(Array(2).fill(new URL(page.url()).origin));
});

test("an item that cannot be an id, a misspelt attribute and a missing file are named", async ({
  page,
  embed,
  logged,
}) => {
  const frame = await embed('<rectree-widget item="The Matrix" genre="Action"></rectree-widget>');
  await expect(frame.getByRole("alert")).toContainText('is a title, not an id: give "tt0133093"');
  expect(logged.splice(0)).toEqual([expect.stringContaining('there is no attribute "genre"')]);
  await set(page, { item: "https://www.imdb.com/de/title/tt0133093/reviews/?ref_=a" });
  await expect(frame.getByRole("heading", { name: "The Matrix" })).toBeVisible();
  await set(page, { item: "https://example.org/matrix" });
  await expect(frame.getByRole("alert")).toContainText("cannot be an id");
  await set(page, { item: null, data: "gone.rtree" });
  await expect(frame.getByRole("alert")).toContainText(/A file is missing from this site.*gone\.rtree/);
  await expectEvents(page, ["bad-option", "ready", "download-failed"]);
  logged.length = 0;
});

test("a request outlasts a reload, and shelves keep to the owner's genres", async ({ page, embed }) => {
  const frame = await embed('<rectree-widget genres="Western"></rectree-widget>');
  await button(frame, "Shelves").click();
  await frame.locator(".shelf a").first().click();
  await expect(frame.locator("dialog .item-title")).toContainText("Western");
  await button(frame, "Close").click();
  await searchBox(frame).fill("comedy from the 70s");
  await searchBox(frame).press("Enter");
  await expect(cards(frame).first()).toContainText(/197\d/);
  const list = await titles(frame);
  await page.reload();
  await expect(frame.locator(".request")).toContainText("1970s");
  await expect.poll(() => titles(frame)).toEqual(list);
});
