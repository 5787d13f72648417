/** The default file as it is today. It keeps changing, so these count only on films that it will always have. */
import { readFileSync } from "node:fs";
import {
  backupOf,
  button,
  cards,
  checkView,
  entries,
  expect,
  go,
  returnWith,
  stars,
  TODAYS_FILMS,
  test,
  upload,
  visit,
} from "./visitor.ts";

test.use({ films: TODAYS_FILMS });

test("a newcomer on a phone sees this decade on the first screen", async ({ page, host }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await visit(page, host.url);
  await expect(page.locator('.question [data-year^="202"]').first()).toBeInViewport();
});

test("a director's name lists their films, and a title its newest namesake", async ({ page, host }) => {
  await visit(page, host.url);
  await page.getByRole("searchbox").fill("spielberg");
  await expect(page.locator(".results .found-by")).toHaveText(Array(8).fill("Directed by Steven Spielberg"));
  await page.getByRole("searchbox").fill("parasite");
  await expect(page.locator(".results .row").first()).toContainText(/2019 · Bong Joon.ho/i);
});

test("ratings that the first release kept for missing films count at the next visit", async ({ page, host }) => {
  const stored = JSON.parse(readFileSync("tests/profile/fixtures/backup-v1.json", "utf8")).entries;
  // From TMDB, Letterboxd and IMDb, and from a widget on a page about the film.
  const imported = stored.filter(({ missingFrom }) => missingFrom);
  const fromImdb = { ...imported[1], id: "tt5052448", title: "Get Out", year: 2017 };
  const fromWidget = { id: "tt15398776", title: "Oppenheimer (2023)", year: null, rating: fromImdb.rating, at: 1 };
  await returnWith(page, host.url, [...imported, fromImdb, fromWidget]);
  await expect(cards(page).first()).toContainText(/Because you liked (Parasite|Past Lives|Get Out|Oppenheimer)/);
  await go(page, "My ratings");
  await expect(entries(page).and(page.getByRole("link"))).toHaveText([
    "Get Out",
    "Past Lives",
    "Parasite",
    "Oppenheimer",
  ]);
  await expect(stars(page, "Parasite")).toHaveAttribute("aria-valuetext", "5 stars");
  await expect(button(page, /^To settle/)).toHaveCount(0);
  await page.goto(`${host.url}frame.html?item=tt5052448&item-title=Get+Out`);
  await expect(stars(page, "Get Out")).toHaveAttribute("aria-valuetext", "4 stars");
  await expect(page.getByText("Predict")).toBeVisible();
});

test("Your taste charts who is rated above and below the crowd, and follows a change", async ({ page, host }) => {
  await page.goto(`${host.url}#/taste`);
  await expect(page.getByText("Nothing to compare yet")).toBeVisible();
  const nolan = ["tt1375666", "tt0209144", "tt0482571"].map((id) => [id, "", null, 1]);
  const miyazaki = ["tt0245429", "tt0096283", "tt0119698"].map((id) => [id, "", null, 5]);
  await go(page, "My ratings");
  await upload(page, "Restore a backup", backupOf([...nolan, ...miyazaki]));
  await expect(entries(page)).toHaveCount(6);
  await page.getByRole("link", { name: "Your taste" }).click();
  const rows = (name) => page.getByRole("region", { name }).getByRole("listitem");
  await expect(rows("People")).toHaveText([/^Hayao Miyazaki 3 ratings\+\d/, /^Christopher Nolan 3 ratings−\d/]);
  await expect(rows("Languages")).toContainText(["Japanese", "English"]);
  await checkView(page, rows("People"));

  await rows("Where you most disagree").getByRole("link", { name: "Memento" }).click();
  await page.getByRole("dialog").getByRole("slider").press("Delete");
  await button(page, "Close").click();
  await expect(rows("People")).toHaveText([/^Hayao Miyazaki/]);
});
