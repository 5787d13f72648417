import { startHost } from "../../scripts/static-host.ts";
import { button, cards, expect, test } from "./visitor.ts";

test("at most 500 kB is sent before the first list", async ({ page, host }) => {
  await page.goto(host.url);
  // This looks at every frame. A slower wait would count what is fetched once the page is idle.
  await page.waitForFunction(() => document.querySelector(".card"));
  const sent = host.requests.reduce((sum, { sentBytes }) => sum + sentBytes, 0);
  expect(sent).toBeGreaterThan(300_000);
  expect(sent).toBeLessThanOrEqual(500_000);
});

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
