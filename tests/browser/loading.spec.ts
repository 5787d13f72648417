import { startHost } from "../../scripts/static-host.ts";
import { button, cards, expect, go, pack, test, visit } from "./visitor.ts";

test("progress shows while the data is on its way", async ({ page, host }) => {
  const held = new Promise((resolve) => page.route("**/default.rtree", resolve));
  await page.goto(host.url);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await (await held).continue();
  await expect(cards(page)).toHaveCount(10);
});

for (const [answer, heading] of [
  [503, "The download failed"],
  ["<!doctype html>", "The data file cannot be read"],
]) {
  test(`"${heading}" can be retried`, async ({ page, host, logged }) => {
    host.overrides.set("default.rtree", answer);
    await page.goto(host.url);
    await expect(page.getByRole("alert")).toContainText(heading);
    host.overrides.clear();
    await button(page, "Try again").click();
    await expect(cards(page)).toHaveCount(10);
    if (answer === 503) expect(logged.pop()).toContain("503");
  });
}

test("a download that stalls fails, and can be retried", async ({ page, host }) => {
  host.stalls.set("default.rtree", 50_000);
  await page.clock.install();
  await page.goto(host.url);
  await expect(page.getByText(/^[1-9]\d* kB/)).toBeVisible();
  await expect(async () => {
    await page.clock.fastForward(15_000);
    await expect(page.getByRole("alert")).toContainText("nothing arrived for 15 seconds", { timeout: 500 });
  }).toPass();
  host.stalls.clear();
  await button(page, "Try again").click();
  await expect(cards(page)).toHaveCount(10);
});

test("text of any length in the data keeps the page its size", async ({ page, host }) => {
  const long = (item) => (item % 2 ? "Long " : "Along").repeat(4000);
  const rows = Array.from({ length: 30 }, (_, item) => `i${item},T${item} ${long(item)},${long(item + 1)}`);
  const items = ["id,title,author", ...rows].join("\n");
  host.overrides.set("default.rtree", pack({ rating: (level) => 1 + Math.round(level * 4), items }));
  await page.setViewportSize({ width: 360, height: 640 });
  async function expectFitting(shown) {
    await expect(shown.first()).toBeVisible();
    const boxes = await page
      .locator("html, dialog, .results, .toast")
      .evaluateAll((all) => all.map((box) => [box.scrollWidth, box.scrollHeight]));
    for (const [width, height] of boxes)
      expect([width <= 360, height < 5000], `${width} x ${height}`).toEqual([true, true]);
  }

  await visit(page, host.url);
  await page.locator(".question [role=slider]").first().press("5");
  await page.keyboard.press("Enter");
  await expectFitting(page.getByText("Because you liked"));
  await page.getByRole("searchbox").fill("T1");
  await expectFitting(page.locator(".results .row"));
  await page.getByRole("searchbox").press("Escape");
  await cards(page).getByRole("link").first().click();
  await page.getByText("Your ratings move that").click();
  await expectFitting(page.locator(".shares"));
  await button(page, "Close").click();
  await go(page, "The tree");
  await expectFitting(page.locator(".panel .row"));
  await go(page, "My ratings");
  await expectFitting(page.locator(".entries .row"));
});

test("a browser without WebAssembly is told so", async ({ page, host }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(host.url);
  await expect(page.getByRole("alert")).toContainText("This browser cannot run RecTree");
  await expect(button(page, "Try again")).toBeVisible();
});

test("the npm package runs from another origin", async ({ page, host }) => {
  const cdn = await startHost("dist");
  host.overrides.set("index.html", '<!doctype html><link rel="icon" href="data:,">');
  await page.goto(host.url);
  const title = await page
    .evaluate(
      `import("${cdn.url}browser.js").then(async ({ load }) => (await (await load()).items(["2571"]))[0].title)`,
    )
    .finally(cdn.close);
  expect(title).toBe("The Matrix");
});

test("the npm package fetches the importer for everyone, unless told not to", async ({ page, host }) => {
  const cdn = await startHost("dist");
  const fetches = () => cdn.requests.filter(({ url }) => url.includes("importer_bg")).length;
  const load = (options) =>
    page.evaluate(`import("${cdn.url}browser.js").then(({ load }) => load(${options})).then(() => {})`);
  host.overrides.set("index.html", '<!doctype html><link rel="icon" href="data:,">');
  await page.goto(host.url);
  await load("{ prepareImports: false }");
  await page.waitForTimeout(2000);
  expect(fetches()).toBe(0);
  await load("");
  await expect.poll(fetches).toBe(1);
  await page.close();
  cdn.close();
});
