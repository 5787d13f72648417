import {
  BACKUP,
  button,
  cards,
  checkView,
  checkWidth,
  csv,
  entries,
  expect,
  find,
  go,
  searchBox,
  test,
  upload,
  visit,
} from "./visitor.ts";

/** Goes through every view, and has `check` look at each once the given part of it is shown. */
async function tour(page, host, check) {
  await visit(page, host.url);
  await go(page, "My ratings");
  await upload(page, "Restore a backup", BACKUP);
  await check(entries(page));
  await button(page, "Erase everything").click();
  await check(page.getByRole("dialog"));
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Your taste" }).click();
  await check(page.locator(".chart-row"));
  await go(page, "My ratings");
  await page.getByRole("link", { name: "Import a file" }).click();
  await page.getByLabel("Choose a file").setInputFiles(csv("films.csv", "Title,Year,Rating\nFargo,1996,1\nHamlet,,4"));
  await check(page.getByText("Row by row"));
  await go(page, "For you");
  for (const name of [/^Filters/, "Crime", "Drama", /^Drama/]) await button(page, name).click();
  await check(cards(page));
  const row = await find(page, "Heat");
  await check(row);
  await row.getByRole("link").click();
  await page.getByText(/Your ratings move that by/).click();
  await check(page.locator(".shares"));
  await page.keyboard.press("Escape");
  await searchBox(page).press("Escape");
  await go(page, "Shelves");
  await check(page.locator(".shelf"));
  await go(page, "The tree");
  await check(page.locator(".panel .row"));
  await go(page, "Movie night");
  await check(page.getByText("It takes two"));
  await upload(page, "Add a friend’s backup", BACKUP);
  await check(cards(page));
  await page.getByRole("link", { name: "Privacy and licence" }).click();
  await check(page.getByText("may not use this information for any commercial"));
  host.overrides.set("default.rtree", "broken");
  await page.reload();
  await check(page.getByRole("alert"));
}

for (const colorScheme of ["light", "dark"]) {
  for (const width of [360, 1280]) {
    test(`no view has an axe violation or scrolls sideways: ${colorScheme}, ${width} px`, async ({ page, host }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      await tour(page, host, (shown) => checkView(page, shown));
    });
  }
}

for (const [width, standard] of [
  [320, 16],
  [320, 24],
  [360, 32],
  [1280, 32],
]) {
  test(`no view scrolls sideways at ${width} px, with the browser's text at ${standard} px`, async ({ page, host }) => {
    await page.setViewportSize({ width, height: 900 });
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Page.enable");
    await devtools.send("Page.setFontSizes", { fontSizes: { standard } });
    await tour(page, host, async (shown) => {
      await expect(page.locator("html")).toHaveCSS("font-size", `${standard}px`);
      await checkWidth(page, shown);
    });
  });
}
