import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { serveExamples } from "../../examples/sites.ts";
import { startHost } from "../../scripts/static-host.ts";
import { button, cards, expect, titles } from "./visitor.ts";
import { frameOf, test, watchShifts } from "./widget-host.ts";

let sites: Awaited<ReturnType<typeof serveExamples>>;
test.beforeAll(async () => {
  sites = await serveExamples();
});
test.afterAll(() => {
  for (const site of Object.values(sites)) site.close();
});

const strip = (page, heading) => page.locator("rectree-strip").filter({ hasText: heading });
const shown = (strip) => strip.locator("[part=title]");

for (const width of [300, 1280]) {
  test(`the examples fill their strips without a shift, a spill or a violation: ${width} px`, async ({
    page,
  }, info) => {
    // So high that every strip is in the window while it loads.
    await page.setViewportSize({ width, height: 2600 });
    await watchShifts(page);
    const pages = { shop: ["index", "ceramic-dripper", "basket"], blog: ["index", "tt0113277"] };
    for (const [site, name] of Object.entries(pages).flatMap(([site, names]) => names.map((name) => [site, name]))) {
      await page.goto(`${sites[site].url}${name}.html`);
      for (const each of await page.locator("rectree-strip").all())
        await expect(each.getByRole("link").first()).toBeVisible();
      if (name === "index") await expect(cards(frameOf(page)).first()).toBeVisible();
      await page.screenshot({ path: info.outputPath(`${site}-${name}.png`) });
      const spill = () => document.documentElement.scrollWidth - innerWidth;
      expect.soft([await page.evaluate(spill), await page.evaluate(() => shifts)], name).toEqual([0, []]);
      const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
      expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    }
  });
}

test("the shop offers complements and alternatives, and picks from what was viewed and bought", async ({ page }) => {
  await page.goto(`${sites.shop.url}lever-espresso-machine.html`);
  const together = strip(page, "Often bought with");
  await expect(shown(together).first()).toBeVisible();
  expect(await shown(together).allTextContents()).toEqual(expect.arrayContaining(["Steel tamper", "Milk jug"]));
  await expect(together).not.toContainText("Compact espresso machine");
  await expect(strip(page, "More Machines")).toContainText(["Compact espresso machine"]);

  await together.getByRole("link", { name: "Steel tamper £24.00" }).click();
  await expect(page.getByRole("heading", { name: "Steel tamper" })).toBeVisible();
  await expect(shown(together).first()).toBeVisible();
  await page.getByRole("link", { name: "Basket", exact: true }).click();
  await expect(strip(page, "Before you go").getByRole("link", { name: "Paper filters, 100" })).toBeVisible();
  const heard = page.waitForEvent("framenavigated");
  await button(page, "Pretend to pay").click();
  await (await heard).waitForLoadState();
  await page.getByRole("link", { name: "Slow Pour" }).click();

  const frame = frameOf(page);
  await page.locator("rectree-widget").scrollIntoViewIfNeeded();
  await expect.poll(async () => (await titles(frame)).slice(0, 3)).toContain("Paper filters, 100");
  await button(frame, "What it remembers").click();
  await expect(frame.locator(".remembered li")).toHaveText([
    /Light roast beans.*bought/,
    /Ceramic dripper.*bought/,
    /Steel tamper.*viewed/,
    /Lever espresso machine.*viewed/,
  ]);
});

test("the blog's archive leads to its own reviews", async ({ page }) => {
  await page.goto(`${sites.blog.url}tt0078748.html`);
  await expect(shown(strip(page, "If you liked it"))).toContainText(["Aliens"]);
  await strip(page, "From the archive").getByRole("link", { name: "Blade Runner" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Blade Runner 1982");
});

test("the guide's own command and snippet take the shop's exports to a strip", async ({ page, host }, info) => {
  const guide = readFileSync("docs/shop.md", "utf8");
  const block = (language) => guide.split(`\`\`\`${language}\n`)[1].split("```")[0];
  const cwd = info.outputPath("shop");
  mkdirSync(cwd);
  for (const table of ["orders", "products"]) copyFileSync(`examples/shop/${table}.csv`, `${cwd}/${table}_export.csv`);
  const [, , ...words] = block("sh").match(/[^\s"\\]+/g);
  execFileSync(process.execPath, [resolve("dist/command.js"), ...words], { cwd, stdio: "pipe" });

  const site = await startHost(`${cwd}/recommender`);
  const snippet = block("liquid")
    .replace("https://picks.example.org/", site.url)
    .replace(/{{.*}}/, "CERAMIC-DRIPPER");
  host.overrides.set("index.html", `<!doctype html><html lang="en"><link rel="icon" href="data:,">${snippet}`);
  await page.route("**/images/*", (route) => route.fulfill({ path: "examples/shop/images/decaf.svg" }));
  await page.goto(host.url);
  const card = page.getByRole("link", { name: "Paper filters, 100 €5.50" });
  await expect(card).toHaveAttribute("href", `${host.origin}/products/paper-filters`);
  site.close();
});
