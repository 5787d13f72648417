import {
  backupOf,
  button,
  checkView,
  expect,
  find,
  giveStars,
  go,
  TODAYS_FILMS,
  test,
  upload,
  visit,
} from "./visitor.ts";

test.use({ films: TODAYS_FILMS });

const FILMS = [
  ["6", "Heat", 1995, 5],
  ["8798", "Collateral", 2004, 5],
  ["51540", "Zodiac", 2007, 4.5],
  ["47", "Se7en", 1995, 5],
  ["1", "Toy Story", 1995, 5],
  ["6377", "Finding Nemo", 2003, 4.5],
  ["60069", "WALL·E", 2008, 5],
  ["8957", "Saw", 2004, 0.5],
  ["39446", "Saw II", 2005, 0.5],
];

async function returning(page, host) {
  await visit(page, host.url);
  await go(page, "My ratings");
  await upload(page, "Restore a backup", backupOf(FILMS));
  await expect(page.getByRole("link", { name: "Zodiac" })).toBeVisible();
}

test("each taste has a shelf, which stays while one of its films is rated", async ({ page, host }) => {
  await returning(page, host);
  await go(page, "Shelves");
  const shelves = page.locator(".shelf");
  await expect(shelves.filter({ hasText: /Like (Toy Story|Finding Nemo|WALL·E)/ }).first()).toContainText(
    /animated|children/i,
  );
  await expect(shelves.filter({ hasText: /Like (Heat|Collateral|Zodiac|Se7en)/ }).first()).toContainText(
    /crime|thriller/i,
  );
  await checkView(page, shelves.filter({ hasText: "More by Michael Mann" }));

  const covers = shelves.getByRole("listitem").getByRole("link");
  const titles = () => covers.evaluateAll((all) => all.map((link) => link.ariaLabel));
  const before = await titles();
  expect(new Set(before).size).toBe(before.length);
  await covers.first().click();
  await giveStars(page.getByRole("dialog"), 4);
  expect(await titles()).toEqual(before);
  await button(page.getByRole("dialog"), "Close").click();
  await go(page, "For you");
  await go(page, "Shelves");
  await expect(covers.first()).toBeVisible();
  expect(await titles()).not.toContain(before[0]);
});

test("a reason says what two films share, and a low prediction is called low", async ({ page, host }) => {
  await returning(page, host);
  const sheet = page.getByRole("dialog");
  await (await find(page, "Thief")).getByRole("link").click();
  await expect(sheet.locator(".because").first()).toContainText(
    /Because you liked (Heat|Collateral) \(by Michael Mann/,
  );
  await sheet.getByText(/Your ratings move that by/).click();
  await expect(sheet.locator(".shares dt").first()).toContainText(/Heat|Collateral/);
  await page.keyboard.press("Escape");
  await (await find(page, "Hostel")).getByRole("link").click();
  await expect(sheet.locator(".because").first()).toContainText("Probably not for you: you did not like Saw");
});
