/** What a reload and Back bring back, none of it by the address. */
import {
  BACKUP,
  button,
  cards,
  entries,
  expect,
  go,
  pack,
  rate,
  searchBox,
  test,
  titles,
  upload,
  visit,
} from "./visitor.ts";

const results = (page) => page.getByRole("list", { name: "Search results" }).getByRole("listitem");
const scrolled = (page) => page.evaluate(() => Math.round(scrollY));

test.beforeEach(({ page, host }) => visit(page, host.url));

test("the list keeps its filters, its length, the scroll and the focus", async ({ page, host }) => {
  for (const name of [/^Filters/, "Crime", "Show more"]) await button(page, name).click();
  await page.getByLabel("From year").fill("1990");
  await expect(cards(page).filter({ hasText: /(199|20\d)\d · / })).toHaveCount(20);
  const list = await titles(page);
  const control = page.getByRole("slider", { name: `Rate ${list[15]}`, exact: true }).last();
  await control.focus();
  const top = await scrolled(page);
  expect(top).toBeGreaterThan(1000);

  async function expectAsLeft() {
    await expect.poll(() => titles(page)).toEqual(list);
    await expect(page.getByLabel("From year")).toHaveValue("1990");
    await expect(control).toBeFocused();
    await expect.poll(() => scrolled(page)).toBe(top);
    expect(page.url()).toBe(host.url);
  }
  await page.reload();
  await expectAsLeft();
  for (const elsewhere of ["#/tree", "pack.html"]) {
    await page.goto(host.url + elsewhere);
    await expect(cards(page)).toHaveCount(0);
    await page.goBack();
    await expectAsLeft();
  }
  await go(page, "The tree");
  await go(page, "For you");
  await expect(cards(page)).toHaveCount(20);
  await expect(page.getByRole("main")).toBeFocused();
  expect(await scrolled(page)).toBe(0);
});

test("search results come back, behind the film that was open", async ({ page, host }) => {
  await searchBox(page).fill("godfather");
  await expect(results(page).first()).toContainText("The Godfather");
  const found = await results(page).allTextContents();
  await results(page).first().getByRole("link").click();
  await page.reload();
  await expect(page.getByRole("dialog").locator("h2")).toHaveText("The Godfather");
  await page.goBack();
  await expect(results(page)).toHaveText(found);
  expect(page.url()).toBe(host.url);
});

test("My ratings keeps its sort and what was sought, until everything is erased", async ({ page }) => {
  for (const title of ["Alien", "Aliens", "Fargo"]) await rate(page, title, 4);
  await go(page, "My ratings");
  await page.getByLabel("Sort").selectOption("Title");
  await page.getByLabel("Find in my ratings").fill("alien");
  await page.reload();
  await expect(entries(page)).toHaveText(["Alien", "Aliens"]);
  await button(page, "Erase everything").click();
  await button(page, "Erase for good").click();
  await page.reload();
  await expect(page.getByLabel("Find in my ratings")).toHaveValue("");
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toMatch(/alien/i);
});

test("Movie night keeps its friends in this tab, and in no other", async ({ page, context }) => {
  await go(page, "Movie night");
  await upload(page, "Add a friend’s backup", BACKUP);
  await page.getByLabel("Name of friend 1").fill("Kim");
  await page.reload();
  await expect(cards(page).first()).toContainText(/Kim \d\.\d/);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByText("It takes two")).toBeVisible();
  expect(await other.evaluate(() => localStorage.length)).toBe(0);
});

test("a filter is not kept for other data, which may lack its genre", async ({ page, host }) => {
  for (const name of [/^Filters/, "Crime"]) await button(page, name).click();
  host.overrides.set("default.rtree", pack({ rating: (level) => level * 10 }));
  await page.reload();
  await expect(cards(page)).toHaveCount(10);
  await expect(button(page, "Reset")).toHaveCount(0);
});
