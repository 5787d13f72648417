/** What the page and the widget show of an item, with a small catalogue of the tests' own. */
import { button, cards, checkView, expect, find, LOOKS, pack, visit } from "./visitor.ts";
import { set, test } from "./widget-host.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const rated = Array.from({ length: 30 }, (_, n) => `i${n},Film ${n},2000,Ida Roe,${n < 3 ? "Tom Reed" : ""},,,,,,`);
const items = [
  "id,title,year,creator,cast,tags,minutes,language,audience,summary,like",
  ...rated,
  `new,Either/Or & More,2024,"Ida Roe|Max Poe, Jr.",Tom Reed,eerie|${MARKUP},125,Finnish,teen,A keeper waits. ${MARKUP},i1|i3`,
].join("\n");
const catalogue = (credit) =>
  pack({ rating: (level) => level * 10, items, flags: ["--noun", "film", "--credit", credit] });
const labelled = catalogue("Film details are model-labelled");
const TITLE = "Either/Or & More";
const results = (within) => within.getByRole("list", { name: "Search results" }).getByRole("listitem");

test.beforeEach(({ host, site }) => {
  for (const server of [host, site]) server.overrides.set("default.rtree", labelled);
});

for (const [colorScheme, width] of LOOKS) {
  test(`a sheet has every field, and its names and tags lead on: ${colorScheme}, ${width} px`, async ({
    page,
    host,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 640 });
    await page.goto(`${host.url}#/?item=new`);
    const sheet = page.getByRole("dialog");
    await expect(sheet.locator(".credits > *")).toHaveText([
      "Directed by",
      "Ida Roe, Max Poe, Jr.",
      "With",
      "Tom Reed",
      "Language",
      "Finnish",
      "Suits",
      "Teenagers and adults",
    ]);
    await expect(sheet.getByRole("list", { name: "Tags" }).getByRole("button")).toHaveText(["eerie", MARKUP]);
    for (const text of [
      "2 h 5 min",
      `A keeper waits. ${MARKUP}`,
      "Nobody in this site’s data has rated this film",
      "model-labelled",
    ]) {
      await expect(sheet).toContainText(text);
    }
    await checkView(page, sheet);

    await button(sheet, "Tom Reed").click();
    await expect(sheet.getByRole("listitem")).toHaveCount(4);
    await checkView(page, sheet.getByRole("heading", { name: "Tom Reed" }));
    await button(sheet, "Close").click();
    await page.getByRole("searchbox").fill("Tom Reed");
    await expect(results(page)).toContainText(Array(4).fill("With Tom Reed"));
    await checkView(page, results(page));
    await results(page).getByRole("link", { name: TITLE }).click();
    await button(sheet, "Close").click();
    await results(page).getByRole("link", { name: TITLE }).click();
    await button(sheet, "eerie").press("Enter");
    await expect(results(page)).toContainText(["Tagged “eerie”"]);
    await page.keyboard.press("ArrowDown");
    await expect(button(page, "Pick films for me: Eerie")).toBeFocused();
    await page.keyboard.press("ArrowDown");
    await expect(results(page).getByRole("link")).toBeFocused();
  });
}

test("a search lists all of a person's films, and says that one may be too new", async ({ page, host }) => {
  await visit(page, host.url);
  await page.getByRole("searchbox").fill("ida roe");
  await expect(results(page)).toContainText(Array(8).fill("Directed by Ida Roe"));
  await button(page, "More results").click();
  await expect(results(page)).toHaveCount(31);
  await expect(button(page, "More results")).toHaveCount(0);
  await expect((await find(page, "Film 7")).locator(".found-by")).toHaveCount(0);
  await expect(page.getByText("It may be too new. The newest films here are from 2024.")).toBeInViewport();
});

test("only an item without ratings is marked as estimated, on a card with its makers and length", async ({
  page,
  host,
}) => {
  await visit(page, host.url);
  await button(page, /^Filters/).click();
  await page.getByLabel("To year").fill("2000");
  await expect(cards(page).locator(".estimated")).toHaveCount(0);
  await page.getByLabel("To year").fill("");
  await page.getByLabel("From year").fill("2024");
  await expect(cards(page)).toContainText([/2024 · Ida Roe, Max Poe, Jr\. · 2\sh\s5\smin.*Estimated/]);
  await expect(cards(page)).not.toContainText("0 people");
});

test("a film without ids links to searches, and only its credit calls data model-labelled", async ({ page, host }) => {
  host.overrides.set("default.rtree", catalogue("From our archive"));
  await page.goto(`${host.url}#/?item=new`);
  const link = (name) => page.getByRole("link", { name });
  const sought = "Either%20Or%20%26%20More%202024";
  await expect(link("Search IMDb")).toHaveAttribute("href", `https://www.imdb.com/find/?q=${sought}&s=tt`);
  await expect(link("Search Letterboxd")).toHaveAttribute("href", `https://letterboxd.com/search/films/${sought}/`);
  await expect(page.locator("body")).not.toContainText("model-labelled");
});

test("the widget finds an item that has no id by its title, whatever id its host gives", async ({ page, embed }) => {
  const frame = await embed(
    '<rectree-widget item="tt0000001" item-title="Either/Or &amp; More (2024)"></rectree-widget>',
  );
  const view = frame.locator(".item-view");
  await expect(view).toContainText(/Ida Roe.*A keeper waits.*Predicted for you.*Estimated.*model-labelled/);
  await set(page, { "item-title": `${TITLE} (1950)` });
  await expect(view).toContainText("Not in this catalogue");
  await set(page, { item: "post-12", "item-title": `${TITLE} (2024)` });
  await expect(view).toContainText("A keeper waits");
  await set(page, { item: "i1", "item-title": "Another name for it" });
  await expect(view.getByRole("heading").first()).toHaveText("Film 1");

  await view.locator(".similar a").first().click();
  await button(frame.getByRole("dialog"), "Ida Roe").click();
  await expect(frame.getByRole("dialog")).toContainText("Directed 31 films here");
});
