import {
  button,
  cards,
  checkView,
  csv,
  drop,
  entries,
  expect,
  find,
  go,
  LOOKS,
  pack,
  rate,
  stars,
  test,
  visit,
} from "./visitor.ts";

const SHEET = `Title,Year,Rating
Fargo,1996,2
Alien,1979,4
Hamlet,,3
Past Lives,2023,5
<img src=x onerror=alert(1)>,1990,1
Heat,1995,great
`;
const choose = (page, file) => page.getByLabel("Choose a file").setInputFiles(file);
const figures = (page) => page.locator(".figures li");
const stored = (page) => page.evaluate(() => ({ ...localStorage }));

for (const [colorScheme, width] of LOOKS) {
  test(`the outcome is shown, settled and applied once: ${colorScheme}, ${width} px`, async ({ page, host }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await visit(page, host.url);
    await rate(page, "Fargo", 5);
    const before = await stored(page);
    await page.getByRole("link", { name: /^Import from Letterboxd/ }).click();
    await choose(page, csv("notes.csv", "Title,Year,Rating\n"));
    await checkView(page, page.getByRole("alert").getByText(/Letterboxd's export zip/));

    await choose(page, csv("films.csv", SHEET));
    await expect(figures(page)).toHaveText([
      "2 ratings matched",
      "1 for you to pick",
      "1 newer than the catalogue",
      "1 not in the catalogue",
      "1 unreadable",
    ]);
    await page.getByLabel("Its ratings are out of").selectOption("10");
    await expect(page.getByText("5 stars here, 2 out of 10 in the file")).toBeVisible();
    await page.getByLabel("Its ratings are out of").selectOption("5");
    await page.getByRole("radio", { name: /^Hamlet 1996/ }).check();
    await page.locator("summary").getByText("Not in the catalogue").click();
    await expect(page.getByText("<img src=x")).toBeVisible();
    await checkView(page, page.getByText("5 stars here, 2 stars in the file"));
    expect(await stored(page)).toEqual(before);

    await page.getByLabel("Replace 1 rating of mine").check();
    await expect(page.locator(".decision")).toContainText("Replaces 1 rating of yours. Keeps 2 more for later.");
    await button(page, "Import 3 films").click();
    await expect(page.getByText("Imported 3 films, and kept 2 for later")).toBeVisible();
    await expect(cards(page).getByText("Because you liked").first()).toBeVisible();
    await drop(page, { "films.csv": SHEET });
    await expect(page.getByText("There is nothing new in this file")).toBeVisible();
    await go(page, "My ratings");
    await expect(entries(page)).toHaveCount(5);
    await expect(stars(page, "Fargo")).toHaveAttribute("aria-valuetext", "2 stars");
    await expect(page.getByText("Kept, but not in this catalogue")).toHaveCount(2);
    await button(page, "Undo last change").click();
    expect(await stored(page)).toEqual(before);
  });
}

test("the bar of buttons never covers the control in focus", async ({ page, host }) => {
  await page.setViewportSize({ width: 360, height: 500 });
  await visit(page, host.url);
  await drop(page, { "films.csv": SHEET });
  const control = page.locator("summary").last();
  await expect(button(page, "Import 2 films")).toBeVisible();
  await control.evaluate((element) => {
    scrollBy(0, element.getBoundingClientRect().bottom - innerHeight + 5);
    element.focus();
  });
  const { y, height } = await control.boundingBox();
  expect(y + height).toBeLessThanOrEqual((await page.locator(".decision").boundingBox()).y);
});

test("the visitor's own ratings are kept, and a row can be picked at a second import", async ({ page, host }) => {
  await visit(page, host.url);
  await rate(page, "Fargo", 5);
  await drop(page, { "films.csv": SHEET });
  await button(page, "Import 1 film").click();
  await expect(cards(page).first()).toBeVisible();
  await drop(page, { "films.csv": SHEET });
  await page.getByRole("radio", { name: /^Hamlet 1996/ }).check();
  await button(page, "Import 1 film").click();
  await go(page, "My ratings");
  await expect(entries(page)).toHaveCount(5);
  await expect(page.getByRole("link", { name: "Hamlet" })).toBeVisible();
  await expect(stars(page, "Fargo")).toHaveAttribute("aria-valuetext", "5 stars");
});

test("an export brings its watchlist, and a bare list is asked about", async ({ page, host }) => {
  await page.goto(`${host.url}#/import`);
  await choose(page, "tests/fixtures/imports/letterboxd-export.zip");
  await expect(page.getByText("From Letterboxd")).toBeVisible();
  const groups = page.getByRole("region", { name: "Row by row" }).locator("details");
  await expect(groups.first()).toContainText(/^Matched.*ratings\.csv, line 2/);
  await expect(groups.last()).toContainText("Rated or listed in another row");
  await button(page, /^Import \d/).click();
  await button(page, /^Filters/).click();
  await page.getByLabel("Only my watchlist").check();
  await expect(cards(page)).toHaveCount(5);

  const [title, facts] = await cards(page).first().locator(".card-title > *").allTextContents();
  await drop(page, { "list.csv": `Title,Year\n"${title}",${facts.slice(0, 4)}\n` });
  await page.getByLabel("It has no ratings").selectOption("watched");
  await button(page, "Import 1 film").click();
  await expect(cards(page)).toHaveCount(4);
});

test("a column's role, the encoding and a profile can be changed", async ({ page, host }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  await page.goto(`${host.url}#/import`);
  const text = "Profile Name,Title,Year,Cijfer\nSam,Fargo,1996,4\nKim,Am\xE9lie,2001,5\nKim,Jaws,1975,0\n";
  await choose(page, { name: "films.csv", mimeType: "text/csv", buffer: Buffer.from(text, "latin1") });
  await checkView(page, page.getByRole("alert").getByText(/"Cijfer", name it with the role “Rating” below/));
  await page.getByLabel("Role of Cijfer").selectOption("Rating");
  await expect(page.getByRole("alert")).toContainText("Kim, Sam");
  await page.getByRole("combobox", { name: /^Profile/ }).selectOption("Kim");
  await expect(figures(page)).toHaveText(["1 rating matched"]);
  await checkView(page, page.getByText("Read as windows-1252, which gives “Amélie”."));
  await expect(page.getByText('0 is taken as "not rated"')).toBeVisible();
  await page.getByLabel("Encoding").selectOption("windows-1251");
  await expect(page.getByText("which gives “Amйlie”")).toBeVisible();
  await page.getByLabel("Role of Cijfer").selectOption("Not used");
  await expect(figures(page)).toContainText(["1 for your watchlist"]);
});

test("what is not one person's history is refused", async ({ page, host }) => {
  await visit(page, host.url);
  for (const [files, message] of [
    [{ "all.csv": "user,item,rating\nann,1,4\nbob,1,2\n" }, "histories of 2 people"],
    [{ "a.csv": SHEET, "b.csv": SHEET }, "one file at a time"],
  ]) {
    await drop(page, files);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});

test("a kept row counts once a later catalogue has it", async ({ page, host }) => {
  await visit(page, host.url);
  await drop(page, { "films.csv": SHEET });
  await button(page, /^Import \d/).click();
  await expect(page.getByText(/^Imported/)).toBeVisible();
  const titles = Array.from({ length: 30 }, (_, n) => `i${n},${n === 2 ? "Past Lives" : `Film ${n}`},2023`);
  const items = `id,title,year\n${titles.join("\n")}`;
  host.overrides.set("default.rtree", pack({ rating: (level) => level * 10, items }));
  await page.reload();
  await expect(cards(page).first()).toContainText("Because you liked Past Lives");
  await page.reload();
  await expect((await find(page, "Past Lives")).getByRole("slider")).toHaveAttribute("aria-valuetext", "10 out of 10");
  await go(page, "My ratings");
  await expect(entries(page)).toHaveCount(5);
});

test("50,000 rows are stored, reach another tab, and leave room for a rating", async ({ page, context, host }) => {
  const rows = Array.from(
    { length: 50_000 },
    (_, n) => `tt${String(100_000 + n).padStart(7, "0")},A Film of Some Name ${n},1995,${1 + (n % 10)}`,
  );
  const other = await context.newPage();
  await other.goto(`${host.url}#/ratings`);
  await page.goto(`${host.url}#/import`);
  await choose(page, csv("ratings.csv", `Const,Title,Year,Your Rating\n${rows.join("\n")}`));
  await button(page, /^Import \d/).click();
  await expect(button(other, "Rated 50000")).toBeVisible();
  await other.close();
  await rate(page, "Alien", 4);
  await page.close();
  const next = await context.newPage();
  await next.goto(`${host.url}#/ratings`);
  await expect(button(next, "Rated 50001")).toBeVisible();
  await expect(entries(next).first()).toHaveText("Alien");
  await expect(next.getByRole("alert")).toHaveCount(0);
});
