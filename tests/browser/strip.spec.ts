import { startHost } from "../../scripts/static-host.ts";
import { expect } from "./visitor.ts";
import { addPictures, test as base, events, shopFile, styleOf, watchShifts } from "./widget-host.ts";

const SHOP = shopFile();

const test = base.extend({
  /** RecTree with the shop's data, on a server that allows other origins. */
  site: async ({ films }, use) => {
    const site = await startHost("dist/site", { data: films });
    site.overrides.set("shop.rtree", SHOP);
    await use(site);
    site.close();
  },
  /** Opens a page of another site whose script comes before `html`. */
  open: async ({ page, embed, host, site }, use) => {
    addPictures(host);
    await use((html, from = site) => embed(`<script src="${from.url}widget.js"></script>${html}`, page, from));
  },
});

const strips = (page) => page.locator("rectree-strip");
const names = (within) => within.locator("[part=title]");
const ids = (strip) => strip.evaluate(({ items }) => items.map(({ item }) => item));
const settled = (page) =>
  page.waitForFunction(() => [...document.querySelectorAll("rectree-strip")].every(({ state }) => state !== "loading"));
const change = (strip, name, value) =>
  strip.evaluate((own, [name, value]) => own.setAttribute(name, value), [name, value]);

test("many strips share one engine, need no frame, and touch no storage", async ({ page, open, site }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get: () => console.error(`${name} was used`) });
  });
  const kinds = ['item="i2"', 'item="i2, i4" mode="together" count="3"', 'layout="grid" count="4"'];
  await open(kinds.map((kind) => `<rectree-strip data="shop.rtree" ${kind}></rectree-strip>`).join(""));
  await settled(page);
  const lists = await Promise.all((await strips(page).all()).map(ids));
  expect(lists.map(({ length }) => length)).toEqual([6, 3, 4]);
  expect([...lists[0].slice(0, 3), ...lists[1]].filter((id) => id.slice(1) % 2 || id === "i2")).toEqual([]);
  expect(lists[1]).not.toContain("i4");
  expect([page.workers().length, page.frames().length]).toEqual([1, 1]);
  const data = site.requests.filter(({ url }) => /\.(rtree|wasm)$/.test(url));
  expect(data.map(({ url }) => url.split(".").at(-1)).sort()).toEqual(["rtree", "wasm"]);
});

test("it takes the host's font and colour, can be restyled, and tells of a click", async ({ page, open }) => {
  await open(`<style>body { font-family: monospace; color: teal } rectree-strip::part(price) { color: red }</style>
    <rectree-strip lang="de" data="shop.rtree" only="i7"></rectree-strip>`);
  const link = strips(page).getByRole("link");
  await expect(link).toHaveText(/^Thing 77,50\s€$/);
  expect([await styleOf(names(page), "fontFamily"), await styleOf(names(page), "color")]).toEqual([
    "monospace",
    "rgb(0, 128, 128)",
  ]);
  expect(await styleOf(page.locator("[part=price]"), "color")).toBe("rgb(255, 0, 0)");
  await expect(link).toHaveAttribute("href", new URL("/p/7", page.url()).href);
  await expect(link.locator("img")).toHaveAttribute("src", new URL("pictures/7.svg", page.url()).href);

  const [before, picks] = [page.url(), await page.evaluateHandle(() => [])];
  await picks.evaluate((picks) =>
    document.addEventListener("pick", (pick) => picks.push(pick.detail) && pick.preventDefault()),
  );
  await link.click();
  expect(await picks.jsonValue()).toMatchObject([{ item: "i7", position: 0, price: 7.5, fields: { colour: "red" } }]);
  expect(page.url()).toBe(before);
});

test("a catalogue's text stays text, and its addresses run nothing", async ({ page, open, site }) => {
  const markup = '<img src=x onerror="console.error(1)">';
  site.overrides.set(
    "odd.rtree",
    shopFile([["i1", markup, "", "javascript:alert(1)", " java\tscript:alert(1)", markup]]),
  );
  const strip = (rest, inside = "") => `<rectree-strip data="odd.rtree" only="i1" ${rest}>${inside}</rectree-strip>`;
  const template = `<template><a data-field="link"><b data-field="colour"></b></a><img data-field="image" alt="">
    <script data-field="title"></script></template>`;
  await open(strip("") + strip('link-pattern="javascript:{item}" image-pattern="data:,{item}"') + strip("", template));
  await expect(page.getByRole("link")).toHaveText([markup, markup, markup]);
  for (const link of await page.getByRole("link").all())
    await expect(link).toHaveAttribute("href", `${site.url}index.html?data=odd.rtree#/?item=i1`);
  await expect(page.locator("img[src], rectree-strip script:not(:empty)")).toHaveCount(0);
});

test("filters and changed attributes are followed, and a product's variants come once", async ({
  page,
  open,
  site,
}) => {
  const variant = (id) => [id, "Tea", "€3", "/tea", "", "green"];
  site.overrides.set("shop.rtree", shopFile(["i0", "i2", "i4"].map(variant)));
  await open(`<rectree-strip data="shop.rtree" count="50" query="under &euro;10" exclude="i9"
    conditions='[{ "noneOf": [{ "field": ["colour", "red"] }] }]'></rectree-strip>`);
  await expect.poll(async () => (await names(page).allTextContents()).sort()).toEqual(["Tea", "Thing 3", "Thing 6"]);
  await change(strips(page), "item", "i2");
  await expect(names(page).first()).toHaveText("Thing 6");
  await expect(strips(page)).not.toContainText("Tea");
});

test("a strip with nothing to show keeps its room in the window, and gives it up below", async ({ page, open }) => {
  await watchShifts(page);
  const unknown = '<rectree-strip data="shop.rtree" item="new"><h2>More</h2></rectree-strip>';
  await open(`${unknown}<p style="height: 900px">Text</p>${unknown}<p>End</p>`);
  await settled(page);
  const heights = () => strips(page).evaluateAll((all) => all.map(({ offsetHeight }) => offsetHeight > 0));
  await expect.poll(heights).toEqual([true, false]);
  await expect(page.getByRole("heading")).toHaveCount(0);
  expect([await page.evaluate(() => shifts), await events(page)]).toEqual([[], ["ready", "ready"]]);
});

test("an owner is told what to put right", async ({ page, open, logged }) => {
  const faults = {
    'data="gone.rtree"': "answered 404. Upload that file",
    'item="https://letterboxd.com/film/heat/"': "cannot be an id",
    'item="{{ product.sku }}"': "cannot be an id",
    'item="The Matrix"': 'is a title, not an id: give "tt0133093"',
    'item="1" mode="alike"': "mode must be similar, together or trending",
    'count="100"': "from 1 to 50",
    'conditions="red"': "conditions must be JSON",
    'query="zzkq"': "not understood: zzkq",
    'itme="1" class="a" data-track="b" x-cloak': 'there is no attribute "itme"',
  };
  await open(
    Object.keys(faults)
      .map((fault) => `<rectree-strip style="float: left; width: 10%" ${fault}></rectree-strip>`)
      .join(""),
  );
  await settled(page);
  const warnings = logged.splice(0).filter((line) => line.startsWith("<rectree-strip>"));
  expect(warnings).toHaveLength(9);
  expect(warnings).toEqual(expect.arrayContaining(Object.values(faults).map((text) => expect.stringContaining(text))));
  expect((await events(page)).sort()).toEqual([...Array(7).fill("bad-option"), "download-failed", "ready"]);
});

test("without CORS, or under the widget's own policy, one hidden frame does the work", async ({
  page,
  open,
  site,
  films,
  logged,
}) => {
  const plain = await startHost("dist/site", { plain: true, data: films });
  const html = (policy) =>
    `${policy && `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; ${policy}">`}
    <rectree-strip item="https://m.imdb.com/title/tt0133093/?ref_=x"></rectree-strip><rectree-strip></rectree-strip>`;
  const tightest = `script-src ${site.origin}; frame-src ${site.origin}; require-trusted-types-for 'script'`;
  for (const [policy, from] of [
    ["", plain],
    [tightest, site],
  ]) {
    await open(html(policy), from);
    await expect(names(page)).toHaveCount(12);
    await expect(strips(page).first()).toContainText("The Matrix Reloaded");
    await expect(page.locator("iframe")).toHaveCount(1);
  }
  plain.close();
  await open(html(`script-src ${site.origin}`));
  await settled(page);
  expect(logged.splice(0).join()).toContain(`frame-src must allow ${site.origin}`);
});
