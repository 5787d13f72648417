import { BACKUP, button, cards, checkView, entries, find, go, LOOKS, test, upload, visit } from "./visitor.ts";

for (const [colorScheme, width] of LOOKS) {
  test(`no view has an axe violation or scrolls sideways: ${colorScheme}, ${width} px`, async ({ page, host }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const check = (shown) => checkView(page, shown);

    await visit(page, host.url);
    await go(page, "My ratings");
    await upload(page, "Restore a backup", BACKUP);
    await check(entries(page));
    await button(page, "Erase everything").click();
    await check(page.getByRole("dialog"));
    await page.keyboard.press("Escape");
    await go(page, "For you");
    for (const name of [/^Filters/, "Crime", "Drama", /^Drama/]) await button(page, name).click();
    await check(cards(page));
    const row = await find(page, "Heat");
    await check(row);
    await row.getByRole("link").click();
    await page.getByText(/Your ratings move that by/).click();
    await check(page.locator(".shares"));
    await page.keyboard.press("Escape");
    await page.getByRole("searchbox").press("Escape");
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
  });
}
