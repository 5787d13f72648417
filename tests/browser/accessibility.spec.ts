import AxeBuilder from "@axe-core/playwright";
import { BACKUP, button, cards, entries, expect, find, go, test, upload, visit } from "./visitor.ts";

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
]) {
  test(`no view has an axe violation or scrolls sideways: ${colorScheme}, ${width} px`, async ({ page, host }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    async function check(shown) {
      await expect(shown.first()).toBeVisible();
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
        .options({ preload: false, resultTypes: ["violations"] })
        .analyze();
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }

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
    await check(page.locator(".similar"));
    await page.keyboard.press("Escape");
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
