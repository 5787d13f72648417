import {
  BACKUP,
  button,
  cards,
  download,
  entries,
  expect,
  find,
  giveStars,
  go,
  rate,
  test,
  titles,
  upload,
  visit,
} from "./visitor.ts";

test.beforeEach(({ page, host }) => visit(page, host.url));

test("five ratings bring a fitting list, and are kept over a reload", async ({ page }) => {
  await expect(page.getByRole("heading", { name: "Most people’s favourites" })).toBeVisible();
  for (const title of ["Toy Story", "Aladdin", "The Lion King", "Finding Nemo", "Shrek"]) await rate(page, title, 4.5);
  await expect.poll(() => titles(page)).not.toContain("Shrek");
  await expect.poll(() => cards(page).filter({ hasText: "Animation" }).count()).toBeGreaterThanOrEqual(3);
  await page.reload();
  await expect(cards(page).first()).toContainText(/Predicted \d\.\d★ likely \d\.\d to \d\.\dBecause you liked/);
  await go(page, "My ratings");
  await expect(page.locator('[role=slider][aria-valuetext="4.5 stars"]')).toHaveCount(5);
});

test("search forgives, and says when it finds nothing", async ({ page }) => {
  await find(page, "Amelie", "amélie");
  await find(page, "The Matrix", "the matrix");
  await find(page, /^Seven/, "se7en");
  await find(page, "The Godfather", "godfater");
  await page.getByRole("searchbox").fill("qqqzzzxxx");
  await expect(page.getByText("No film found")).toBeVisible();
});

test("a card can be saved, dismissed, brought back, rated and opened", async ({ page }) => {
  const [first, second] = await titles(page);
  await button(cards(page).nth(1), /^Watchlist/).click();
  await button(cards(page).first(), /^Dismiss/).click();
  await page.mouse.move(0, 0);
  await expect.poll(() => titles(page)).not.toContain(first);
  await button(page, "Undo").click();
  await expect.poll(() => titles(page)).toContain(first);
  await giveStars(cards(page).first(), 5);
  await page.mouse.move(0, 0);
  await expect.poll(() => titles(page)).not.toContain(first);

  await button(page, /^Filters/).click();
  await page.getByLabel("Only my watchlist").check();
  await expect.poll(() => titles(page)).toEqual([second]);
  await cards(page).getByRole("link", { name: second }).click();
  const view = page.getByRole("dialog");
  await expect(view).toContainText(/Predicted for you \d\.\d/);
  await expect(view.locator(".similar a")).toHaveCount(6);
  await expect(view.getByRole("link", { name: "IMDb" })).toHaveAttribute("href", /imdb\.com\/title\/tt\d+/);
  await expect(view.getByRole("link", { name: "Letterboxd" })).toHaveAttribute("rel", "noreferrer");
  await page.goBack();
  await expect(view).toBeHidden();
});

test("filters steer the list", async ({ page }) => {
  await rate(page, "Fargo", 5);
  await expect(cards(page).first()).toContainText("Because you liked Fargo");
  const usual = await titles(page);
  await button(page, "Show more").click();
  await expect(cards(page)).toHaveCount(20);
  expect((await titles(page)).slice(0, 10)).toEqual(usual);

  await button(page, /^Filters/).click();
  await page.getByLabel("From crowd favourites to hidden gems").fill("1");
  await expect.poll(async () => (await titles(page)).slice(0, 10)).not.toEqual(usual);
  await button(page, "Comedy").click();
  await button(page, "Drama").click();
  await button(page, /^Drama/).click();
  await page.getByLabel("From year").fill("1980");
  await page.getByLabel("To year").fill("1989");
  const fitting = cards(page)
    .locator(".card-title p")
    .filter({ hasText: /^198\d · /, hasNotText: "Drama" });
  await expect(fitting).toHaveCount(20);
  await button(page, "Film-Noir").click();
  await button(page, "Western").click();
  await expect(page.getByText("Nothing fits those filters")).toBeVisible();
  await button(page, "Reset").click();
  await expect(page.getByLabel("From year")).toHaveValue("");
  await expect.poll(async () => (await titles(page)).slice(0, 10)).toEqual(usual);
});

test("the tree lights a path that moves, and a branch opens", async ({ page }) => {
  await go(page, "The tree");
  const path = () => button(page, /on your path$/).evaluateAll((all) => all.map((branch) => branch.dataset.branch));
  await expect.poll(path).toHaveLength(1);
  await rate(page, "Inception", 5);
  await expect.poll(path).toHaveLength(6);
  const before = await path();
  for (const title of ["Dances with Wolves", "The Fugitive", "Apollo 13"]) await rate(page, title, 5);
  await expect.poll(path).not.toEqual(before);
  const branch = page.locator(".tree-map li:not(.lit) > button").first();
  await branch.click();
  await expect(page.locator("#branch")).toContainText(await branch.locator("cite").textContent());
  await expect(page.getByRole("list", { name: "The branch’s favourites" }).getByRole("listitem")).toHaveCount(7);
});

test("ratings can be sorted, changed, removed, exported, erased and restored", async ({ page }) => {
  await rate(page, "Fargo", 5);
  await rate(page, "Alien", 2);
  await rate(page, "Heat", 3);
  await go(page, "My ratings");
  await expect(page.getByText(/each of your 3 ratings is hidden/)).toBeVisible();
  await page.getByLabel("Sort").selectOption("Highest first");
  await expect(entries(page)).toHaveText(["Fargo", "Heat", "Alien"]);
  await giveStars(page.locator(".entries .row").last(), 0.5);
  await button(page, "Remove Heat").click();
  await page.mouse.move(0, 0);
  await expect(entries(page)).toHaveText(["Fargo", "Alien"]);
  await button(page, "Undo last change").click();
  await expect(entries(page)).toHaveCount(3);
  expect(await download(page, "Export for Letterboxd")).toContain("\ntt0078748,,Alien,1979,0.5\n");

  const backup = await download(page, "Save a backup");
  await button(page, "Erase everything").click();
  await button(page, "Erase for good").click();
  await expect(page.getByText("Nothing here yet")).toBeVisible();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await upload(page, "Restore a backup", "Title,Year");
  await expect(page.getByRole("alert")).toContainText("not a whole RecTree backup");
  await upload(page, "Restore a backup", backup);
  await expect(entries(page)).toHaveText(["Fargo", "Heat", "Alien"]);
  await upload(page, "Restore a backup", BACKUP);
  await button(page, /^Restore \d/).click();
  await expect(page.getByText("Kept, but not in this catalogue")).toHaveCount(3);
});

test("movie night gives both predictions and leaves the profile alone", async ({ page }) => {
  await rate(page, "Toy Story", 5);
  const stored = () => page.evaluate(() => ({ ...localStorage }));
  const before = await stored();
  await go(page, "Movie night");
  await upload(page, "Add a friend’s backup", BACKUP);
  await expect(cards(page).first()).toContainText(/You \d\.\d.*Friend \d\.\d/);
  for (const known of ["Toy Story", "The Matrix", "Fargo"]) expect(await titles(page)).not.toContain(known);
  expect(await stored()).toEqual(before);
});

test("by keyboard alone: search, open, rate and see the list change", async ({ page }) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 12 && !(await target.evaluate((at) => at === document.activeElement)); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await tabTo(page.getByRole("searchbox"));
  await page.keyboard.type("blade runner");
  const result = page.locator(".results").getByRole("link").first();
  await expect(result).toHaveText("Blade Runner");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  const slider = page.getByRole("dialog").getByRole("slider");
  await tabTo(slider);
  for (const key of ["End", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(slider).toHaveAttribute("aria-valuetext", "4.5 stars");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(cards(page).getByText("Because you liked Blade Runner").first()).toBeVisible();
});
