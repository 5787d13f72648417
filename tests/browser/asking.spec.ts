import { button, cards, checkView, expect, find, go, rate, TODAYS_FILMS, titles, visit } from "./visitor.ts";
import { expectList, test } from "./widget-host.ts";

test.use({ films: TODAYS_FILMS });

const chips = (within) => within.getByRole("list", { name: "Your request" }).getByRole("listitem");
const facts = (within) => cards(within).locator(".facts");

async function ask(within, text) {
  await within.getByRole("searchbox").fill(text);
  await within.getByRole("searchbox").press("Enter");
}

test("a request becomes chips that can be changed and removed, and nothing leaves the page", async ({ page, host }) => {
  await visit(page, host.url);
  const unasked = await titles(page);
  await go(page, "The tree");
  await ask(page, "a zorblax western from the 90s");
  await expect(chips(page)).toHaveText(["Western", "1990s", "Not understood: “zorblax”"]);
  await expect(page.getByRole("list", { name: "Your request" })).toBeFocused();
  await expect(facts(page)).toHaveText(Array(10).fill(/^199\d/));

  await page.reload();
  await button(chips(page), "1990s").click();
  await page.getByLabel("Year from").fill("1960");
  await page.getByLabel("Year to").fill("1969");
  await button(page, "Done").click();
  await expect(facts(page)).toHaveText(Array(10).fill(/^196\d/));
  await expect(cards(page).getByRole("heading", { name: "The Good, the Bad and the Ugly" })).toBeVisible();

  await button(chips(page), "Western").click();
  const another = page.getByLabel("Another alternative");
  await another.fill("qqq");
  await another.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Not understood: “qqq”");
  await another.fill("in english");
  await another.press("Enter");
  await expect(page.getByRole("dialog").getByRole("heading")).toHaveText("Western or in English");
  await button(page, "Not wanted").click();
  await page.keyboard.press("Escape");
  await expect(chips(page).first()).toHaveText("Not Western or in English");
  await expect(cards(page).filter({ hasText: "Western" })).toHaveCount(0);

  for (const name of [/^Remove: Not Western/, "Remove: 1960s", /^Remove: Not understood/])
    await button(page, name).click();
  await expect.poll(() => titles(page)).toEqual(unasked);
  expect(page.url()).toBe(`${host.url}#/`);
  expect(JSON.stringify(host.requests)).not.toMatch(/zorblax|western/i);
});

test("the list within a request is the visitor's own", async ({ page, host }) => {
  await visit(page, host.url);
  await ask(page, "from the 80s");
  await expect(facts(page)).toHaveText(Array(10).fill(/^198\d/));
  expect(await titles(page)).not.toContain("Kiki's Delivery Service");
  for (const title of ["Spirited Away", "Princess Mononoke", "Ponyo"]) await rate(page, title, 5);
  await expect.poll(() => titles(page)).toContain("Kiki's Delivery Service");
});

test("Enter on a title or a name goes to the results, and a name can be asked for too", async ({ page, host }) => {
  await visit(page, host.url);
  for (const [typed, title] of [
    ["alien", "Alien"],
    ["the dark kni", "The Dark Knight"],
  ]) {
    const row = await find(page, title, typed);
    await page.getByRole("searchbox").press("Enter");
    await expect(row.getByRole("link")).toBeFocused();
  }
  await page.getByRole("searchbox").fill("greta gerwig");
  await expect(page.locator(".found-by").first()).toContainText("Greta Gerwig");
  await button(page, /^Pick films for me: Greta Gerwig/).click();
  await expect.poll(() => titles(page)).toContain("Lady Bird");
});

test("more like one film, then two, sorted by predicted rating", async ({ page, host }) => {
  await visit(page, host.url);
  await (await find(page, "Spirited Away")).getByRole("link").click();
  await button(page, "More like this, for me").click();
  await expect(chips(page)).toHaveText(["Like Spirited Away (2001)"]);
  await expect.poll(() => titles(page)).toContain("Princess Mononoke");
  await (await find(page, "Coraline")).getByRole("link").click();
  await button(page.getByRole("dialog"), "Add to my request").click();
  await button(page, /^Filters/).click();
  await page.getByLabel("Sort by predicted rating").check();
  await expect(chips(page)).toHaveText([/Spirited Away/, /Coraline/, "Highest predicted first"]);
  const isFalling = async () => {
    const values = (await cards(page).locator(".forecast b").allTextContents()).map(Number.parseFloat);
    return values.length === 10 && values.every((value, place) => place === 0 || value <= values[place - 1]);
  };
  await expect.poll(isFalling).toBe(true);
});

test("a chain of people leads from a loved film, and each has a page", async ({ page, host }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await visit(page, host.url);
  await rate(page, "Heat", 5);
  await (await find(page, "Insomnia", "insomnia 2002")).getByRole("link").click();
  const sheet = page.getByRole("dialog");
  await expect(sheet.locator(".chain")).toHaveText("You loved Heat, which had Al Pacino, who worked on this.");
  await button(sheet.locator(".chain"), "Al Pacino").click();
  await expect(sheet.getByRole("heading", { name: "Al Pacino" })).toBeFocused();
  await expect(sheet.getByRole("list", { name: "The others" }).getByRole("link")).toHaveText(["Heat"]);
  await checkView(page, sheet.getByRole("list", { name: /^New to you/ }));
  await expect(sheet.getByRole("slider").first()).toBeInViewport({ ratio: 1 });
  await sheet.getByRole("link", { name: "Serpico" }).click();
  await button(sheet.locator(".credits"), "Sidney Lumet").click();
  await button(sheet, "By people who have worked with them").click();
  await expect(chips(page)).toHaveText(["By people who have worked with Sidney Lumet"]);
  await expect(cards(page)).toHaveCount(10);
});

for (const colorScheme of ["light", "dark"]) {
  for (const width of [360, 1280]) {
    test(`asking has no axe violation: ${colorScheme}, ${width} px`, async ({ page, host }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      await visit(page, host.url);
      await page.getByRole("searchbox").fill("like Seven but lighter, under two hours, on Netflix");
      await checkView(page, button(page, /^Pick films for me/));
      await page.keyboard.press("Enter");
      await expect(chips(page).first()).toBeInViewport();
      await checkView(page, chips(page));
      await button(chips(page), /^Under 2/).click();
      await checkView(page, page.getByRole("dialog"));
    });
  }
}

test("the widget takes a request, and its host can tell nothing", async ({ page, embed }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const frame = await embed('<rectree-widget></rectree-widget><div style="height: 200vh"></div>');
  await expectList(frame);
  const seen = async () => [
    await frame.locator(".view").evaluate((view) => view.scrollHeight),
    await page.evaluate(() => [heard.length, scrollY, history.length]),
  ];
  const before = await seen();
  await ask(frame, "korean horror, nothing gory, from the 70s or the 80s or the 2000s");
  await expect(chips(frame)).toHaveCount(4);
  await expect(facts(frame).first()).toContainText("Horror");
  expect(await seen()).toEqual(before);
});
