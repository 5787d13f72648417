/** What the browser's history learns of a visit. */
import { button, cards, expect, test, titles, visit } from "./visitor.ts";

test("opened films enter no address or title, and Back goes through them", async ({ page, host }) => {
  await visit(page, host.url);
  const [first] = await titles(page);
  const sheet = page.getByRole("dialog");
  await cards(page).getByRole("link", { name: first }).click();
  await sheet.locator(".similar a").first().click();
  await expect(sheet.locator("h2")).not.toHaveText(first);

  const devtools = await page.context().newCDPSession(page);
  const { entries } = await devtools.send("Page.getNavigationHistory");
  expect(entries.slice(1).map(({ url, title }) => [url, title])).toEqual(
    Array(3).fill([host.url, "For you · RecTree"]),
  );
  const addresses = await page.locator(".item-link").evaluateAll((links) => links.map(({ hash }) => hash));
  expect(new Set(addresses)).toEqual(new Set(["#/"]));

  await page.goBack();
  await page.reload();
  await expect(sheet.locator("h2")).toHaveText(first);
  await page.goBack();
  await expect(sheet).toBeHidden();
  await expect(cards(page)).toHaveCount(10);
});

test("films that were opened and closed leave one step for Back to pass", async ({ page, host }) => {
  await visit(page, host.url);
  const before = await page.evaluate(() => history.length);
  for (const place of [0, 1, 2]) {
    await cards(page).nth(place).getByRole("link").first().click();
    await button(page, "Close").click();
  }
  expect(await page.evaluate(() => history.length)).toBe(before + 1);
});

test("a link is given on request, and opens its film", async ({ page, context, host }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page, `${host.url}?data=default.rtree`);
  await page.goto(`${page.url()}#/tree?item=2571`);
  await expect(page.getByRole("dialog").locator("h2")).toHaveText("The Matrix");
  await button(page, "Get a link").click();
  await expect(page.getByText("Copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(`${host.url}?data=default.rtree#/?item=2571`);

  const friend = await context.newPage();
  await friend.goto(link);
  await expect(friend.getByRole("dialog").locator("h2")).toHaveText("The Matrix");
  expect(friend.url()).not.toContain("2571");
});
