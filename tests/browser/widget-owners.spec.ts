import AxeBuilder from "@axe-core/playwright";
import { BACKUP, button, cards, entries, expect, find, LOOKS, pack, upload } from "./visitor.ts";
import { expectList, frameOf, set, test } from "./widget-host.ts";

test("an owner sets the options, and both snippets work on another site", async ({ page, context, embed, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${site.url}embed.html`);
  await expect(page.getByText("may not use this information for any commercial")).toBeVisible();
  await expect(page.getByText("that wall is gone")).toBeVisible();
  await page.getByLabel("Length of the list").fill("3");
  for (const name of ["Action", "Dark"]) await button(page, name).click();
  await expect(cards(frameOf(page))).toContainText(Array(3).fill("Action"));

  const snippets = [];
  for (const form of ["Script and element", "Plain iframe"]) {
    await button(page, form).click();
    await button(page, "Copy").click();
    await expect(page.getByText("Copied")).toBeVisible();
    snippets.push(await page.evaluate(() => navigator.clipboard.readText()));
  }
  expect(snippets[0]).toBe(
    `<script async src="${site.url}widget.js"></script>\n<rectree-widget count="3" genres="Action" theme="dark"></rectree-widget>`,
  );
  for (const snippet of snippets) {
    const frame = await embed(snippet);
    await expectList(frame, 3);
    await expect(frame.locator("body")).toHaveCSS("background-color", "rgb(21, 19, 17)");
  }
});

test("the owners' page follows the data file, and what is typed stays text", async ({ page, site, embed }) => {
  site.overrides.set("songs.rtree", pack({ flags: ["--noun", "song", "--credit", "By the choir"] }));
  await page.goto(`${site.url}embed.html`);
  await page.getByLabel("Data file").fill("songs.rtree");
  await page.getByLabel("Data file").blur();
  await expect(page.getByText("By the choir")).toBeVisible();
  await button(page, "One song").click();
  const title = '"><img src=x> & more';
  await expect(page.locator("pre")).toContainText(/item="i\d+"/);
  await page.getByLabel("The song’s id").fill("new");
  await page.getByLabel("Title and year").fill(title);
  const frame = await embed(await page.locator("pre").textContent());
  await expect(frame.getByRole("heading", { name: title, exact: true })).toBeVisible();
});

test("the owners' page keeps the page's data, makes a strip, and offers nothing that would fail", async ({
  page,
  site,
}) => {
  site.overrides.set("songs.rtree", pack({ flags: ["--noun", "song"] }));
  await page.goto(`${site.url}index.html?data=songs.rtree`);
  await page.getByRole("link", { name: "Put it on your site" }).click();
  await button(page, "A strip in your site’s look").click();
  await page.getByLabel("Length of the list").fill("100");
  await expect(page.getByRole("alert")).toContainText("from 1 to 50");
  await expect(button(page, "Copy")).toHaveCount(0);
  await page.getByLabel("Length of the list").fill("4");
  await page.getByLabel("The song’s id").fill("i2");
  await button(page, "Grid").click();
  await expect(page.locator("rectree-strip").getByRole("link")).toHaveCount(4);
  await expect(page.locator("pre")).toHaveText(
    `<script src="${site.url}widget.js"></script>\n<rectree-strip data="songs.rtree" item="i2" layout="grid" count="4" images="off"></rectree-strip>`,
  );
});

for (const [colorScheme, width] of LOOKS) {
  test(`no view has an axe violation or scrolls sideways: ${colorScheme}, ${width} px`, async ({
    page,
    site,
    embed,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    // Unlike the page's own check, this goes into frames of other origins.
    async function check(shown) {
      await expect(shown.first()).toBeVisible();
      const { violations } = await new AxeBuilder({ page })
        .options({ preload: false, resultTypes: ["violations"] })
        .analyze();
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      for (const frame of page.frames()) {
        const spill = () =>
          [...document.querySelectorAll("html, .view")].map((box) => box.scrollWidth - box.clientWidth);
        expect.soft(Math.max(...(await frame.evaluate(spill)))).toBeLessThanOrEqual(0);
      }
    }

    await page.goto(`${site.url}embed.html`);
    await expect(page.locator(".licence")).toBeVisible();
    await page.locator("rectree-widget").scrollIntoViewIfNeeded();
    await check(cards(frameOf(page)));

    // An accent that could not be read as it is.
    const accent = colorScheme === "dark" ? "navy" : "yellow";
    const frame = await embed(`<main><h1>Host</h1><rectree-widget accent="${accent}"></rectree-widget></main>`);
    await button(frame, "My ratings").click();
    await upload(frame, "Restore a backup", BACKUP);
    await check(entries(frame));
    await button(frame, "Back").click();
    await check(frame.locator(".because"));
    const row = await find(frame, "Heat");
    await row.getByRole("link").click();
    await check(frame.locator(".similar"));
    await button(frame, "Close").click();
    await frame.getByRole("searchbox").press("Escape");
    await set(page, { item: "tt0133093" });
    await check(frame.locator(".one-item .similar"));
    await set(page, { item: "tt15398776" });
    await check(cards(frame));
    await set(page, { item: null, viewed: "tt0113277" });
    await button(frame, "Shelves").click();
    await check(frame.locator(".shelf"));
    await button(frame, "Back").click();
    await set(page, { layout: "compact" });
    await check(frame.locator(".tile"));
    await button(frame, "What it remembers").click();
    await check(frame.locator(".remembered li"));
    await set(page, { count: "0" });
    await check(frame.getByRole("alert"));
  });
}
