import { readFileSync } from "node:fs";
import {
  BACKUP,
  button,
  cards,
  checkView,
  drop,
  entries,
  expect,
  find,
  go,
  LOOKS,
  pack,
  rate,
  returnWith,
  stars,
  test,
  upload,
  visit,
} from "./visitor.ts";

const DUPLICATES = JSON.parse(readFileSync("tests/profile/fixtures/backup-v1-duplicates.json", "utf8")).entries;
const stored = (page) => page.evaluate(() => ({ ...localStorage }));

for (const [colorScheme, width] of LOOKS) {
  test(`open questions are settled under My ratings: ${colorScheme}, ${width} px`, async ({ page, host }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const hamlet = { ...DUPLICATES[0], id: "title:hamlet:0", title: "Hamlet", year: null };
    await returnWith(page, `${host.url}#/ratings`, [...DUPLICATES, hamlet]);
    await expect(entries(page)).toHaveCount(4);
    await expect(page.getByText("Counts once you pick it")).toHaveCount(1);
    await button(page, "To settle 2").click();
    await page.getByRole("radio", { name: "3 stars" }).check();
    await page.getByRole("radio", { name: /^Hamlet .*1996/ }).check();
    await checkView(page, page.getByText("4.5 stars counts for now"));
    await button(page, "Save my answers").click();
    await expect(page.getByText("All is settled")).toBeVisible();
    await page.reload();
    await button(page, /^Rated/).click();
    await expect(page.getByRole("link", { name: "Hamlet" })).toBeVisible();
    await expect(stars(page, "Dune")).toHaveAttribute("aria-valuetext", "3 stars");
    await expect(button(page, /^To settle/)).toHaveCount(0);
  });

  test(`a restore shows what it replaces before it does: ${colorScheme}, ${width} px`, async ({ page, host }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 640 });
    const matrix = { id: "tt0133093", title: "The Matrix", year: 1999, rating: { value: 1, min: 0.5, max: 5 }, at: 1 };
    await returnWith(page, `${host.url}#/ratings`, [matrix]);
    await expect(entries(page)).toHaveCount(1);
    const before = await stored(page);
    await drop(page, { "backup.json": BACKUP });
    await checkView(page, page.getByText("1 star here, 4.5 stars in the file"));
    await expect(page.getByText("Replaces 1 rating of yours")).toBeInViewport();
    await button(page, "Cancel").click();
    expect(await stored(page)).toEqual(before);
    await go(page, "My ratings");
    await upload(page, "Restore a backup", BACKUP);
    await page.getByLabel("Replace 1 rating of mine").uncheck();
    await button(page, /^Restore \d/).click();
    await expect(entries(page)).toHaveCount(5);
    await expect(stars(page, "The Matrix")).toHaveAttribute("aria-valuetext", "1 star");
  });
}

test("kept ratings count in the page's and the widget's first list, without the importer", async ({ page, host }) => {
  const titles = Array.from({ length: 30 }, (_, n) => `i${n},${n === 2 ? "Parasite" : `Film ${n}`},2019`);
  host.overrides.set(
    "default.rtree",
    pack({ rating: (level) => level * 10, items: `id,title,year\n${titles.join("\n")}` }),
  );
  await page.route("**/importer_bg*", () => {});
  await returnWith(page, host.url, DUPLICATES.slice(4, 5));
  await expect(cards(page).first()).toContainText("Because you liked Parasite");
  await page.goto(`${host.url}frame.html?item=tt6751668&item-title=Parasite`);
  await expect(stars(page, "Parasite")).toHaveAttribute("aria-valuetext", "10 out of 10");
  await expect(page.getByText("Not in this catalogue")).toHaveCount(0);
});

test("a backup dropped on Movie night adds a friend, once, and leaves the profile alone", async ({ page, host }) => {
  await visit(page, host.url);
  await rate(page, "Toy Story", 5);
  const before = await stored(page);
  await go(page, "Movie night");
  await drop(page, { "friend.json": BACKUP });
  await expect(page.getByRole("heading", { name: "For you both" })).toBeVisible();
  await go(page, "My ratings");
  await page.getByRole("link", { name: "Import a file" }).click();
  await expect(page.getByText("Drop your file here")).toBeVisible();
  await go(page, "Movie night");
  await expect(page.getByLabel(/^Name of friend/)).toHaveCount(1);
  expect(await stored(page)).toEqual(before);
});

test("an import that storage cannot hold is not called imported", async ({ page, host }) => {
  await visit(page, host.url);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await drop(page, { "films.csv": "Title,Year,Rating\nFargo,1996,2" });
  await button(page, "Import 1 film").click();
  await expect(page.locator(".toast")).toContainText("could not be stored");
});

test("undo brings nothing back once another tab has erased everything", async ({ page, context, host }) => {
  const other = await context.newPage();
  for (const tab of [other, page]) await tab.goto(`${host.url}#/ratings`);
  await rate(page, "Fargo", 4);
  await button(page, "Remove Fargo").click();
  await expect(button(page, "Undo last change")).toBeEnabled();
  await button(other, "Erase everything").click();
  await button(other, "Erase for good").click();
  await expect(button(page, "Undo last change")).toBeDisabled();
});

test("a rated film cannot be saved to the watchlist, which would never list it", async ({ page, host }) => {
  await visit(page, host.url);
  await rate(page, "Fargo", 4);
  await (await find(page, "Fargo")).getByRole("link").click();
  await expect(button(page.getByRole("dialog"), "Watchlist: Fargo")).toBeDisabled();
});
