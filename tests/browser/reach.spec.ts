/** Getting to things: by keyboard, in a long profile, and on a small screen. */
import {
  backupOf,
  button,
  cards,
  entries,
  expect,
  giveStars,
  go,
  rate,
  stored,
  test,
  titles,
  upload,
  visit,
} from "./visitor.ts";

const PHONE = { width: 360, height: 640 };

test.beforeEach(({ page, host }) => visit(page, host.url));

test("the first stops skip to the list, whose stars say that digits rate", async ({ page }) => {
  await page.keyboard.press("Tab");
  await expect(button(page, "Skip to the content")).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(button(page, "Skip to the recommendations")).toHaveCSS("opacity", "1");
  for (const key of ["Enter", "Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  const slider = cards(page).first().getByRole("slider");
  await expect(slider).toBeFocused();
  await expect(slider).toHaveAccessibleDescription("Type 1–5, then Enter");
  expect(await slider.evaluate((at) => getComputedStyle(at, "::before").content)).toContain("Type 1–5");
});

test("the undo keys go back step by step from anywhere, but leave a text box its own", async ({ page }) => {
  await rate(page, "Fargo", 5);
  await rate(page, "Heat", 3);
  await expect(page.locator(".toast")).toContainText("Ctrl+Z");
  await page.keyboard.press("Control+z");
  expect(await stored(page)).toEqual({ Fargo: 5, Heat: 3 });
  await go(page, "The tree");
  await page.keyboard.press("Control+z");
  await expect(page.locator(".toast")).toHaveText("Undone: Heat: 3 stars");
  expect(await stored(page)).toEqual({ Fargo: 5 });
  await page.keyboard.press("Meta+z");
  expect(await stored(page)).toEqual({});
});

test("Undo stays for as long as the visitor does not move on", async ({ page }) => {
  await page.clock.install();
  for (const act of [() => button(page, "Undo").click(), () => page.mouse.wheel(0, 200)]) {
    await giveStars(cards(page).first(), 4);
    await expect(button(page, "Undo")).toBeVisible();
    await page.clock.runFor(60_000);
    await expect(button(page, "Undo")).toBeVisible();
    await act();
    await expect(button(page, "Undo")).toHaveCount(0);
  }
  expect(Object.values(await stored(page))).toEqual([4]);
});

test("two digits are a year, and a card shows the genre that was asked for", async ({ page }) => {
  for (const name of [/^Filters/, "Thriller"]) await button(page, name).click();
  const facts = cards(page).locator(".facts");
  for (const [from, to, years] of [
    ["90", "99", /^199\d · Thriller/],
    ["99", "01", /^(1999|200[01]) · Thriller/],
  ]) {
    await page.getByLabel("From year").fill(from);
    await page.getByLabel("To year").fill(to);
    await expect(facts).toHaveText(Array(10).fill(years));
    await expect(page.getByLabel("From year")).toHaveValue(`19${from}`);
  }
});

test('"Seen it" takes a film off the list and the watchlist, without a rating', async ({ page }) => {
  const [first] = await titles(page);
  await button(cards(page).first(), /^Watchlist/).click();
  await button(cards(page).first(), /^Seen it/).click();
  expect(await stored(page)).toEqual({ [first]: "watched" });
  await page.mouse.move(0, 0);
  await expect.poll(() => titles(page)).not.toContain(first);
  await go(page, "My ratings");
  await button(page, /^Watched/).click();
  await expect(entries(page)).toHaveText([first]);
});

test("on a phone My ratings starts with a rating, and finds one in 1,500", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await go(page, "My ratings");
  const others = Array.from({ length: 1499 }, (_, n) => [`title:film ${n}:2030`, `Film ${n}`, 2030]);
  await upload(page, "Restore a backup", backupOf([["title:leon:2031", "Léon’s Spider-Man", 2031], ...others]));
  await expect(entries(page)).toHaveCount(30);
  await go(page, "For you");
  await go(page, "My ratings");
  await expect(page.locator(".entries").getByRole("slider").first()).toBeInViewport({ ratio: 1 });

  const box = page.getByLabel("Find in my ratings");
  for (const text of ["leon's", "spider man", "SPIDERMAN 2031"]) {
    await box.fill("nothing of the kind");
    await expect(page.getByText("Nothing here has that title or year")).toBeVisible();
    await box.fill(text);
    await expect(entries(page)).toHaveText(["Léon’s Spider-Man"]);
  }
  await button(page, "Backups").click();
  await expect(button(page, "Save a backup")).toBeInViewport();
});

test("the tree cuts off no name, and on a phone starts with the visitor's path", async ({ page }) => {
  await rate(page, "Inception", 5);
  await go(page, "The tree");
  const names = page.locator(".tree-map button:visible span");
  const cutOff = () =>
    names.evaluateAll((all) =>
      all
        .filter((name) => name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 1)
        .map((name) => name.textContent),
    );
  await expect(names).toHaveCount(63);
  expect(await cutOff()).toEqual([]);

  await page.setViewportSize(PHONE);
  await expect(names).toHaveCount(11);
  const path = await button(page, /on your path$/).all();
  expect(path).toHaveLength(6);
  for (const branch of path) await expect(branch).toBeInViewport();
  await page.locator(".tree-map .folded > button:visible").first().click();
  await expect(names).toHaveCount(13);
  await button(page, "Show all 63 branches").click();
  await expect(names).toHaveCount(63);
  expect(await cutOff()).toEqual([]);
});
