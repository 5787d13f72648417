/** The `npm pack` tarball, installed outside the checkout. */
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { build, createServer } from "vite";
import webpack from "webpack";
import { startHost } from "../../scripts/static-host.ts";
import { cards, expect, test, visit } from "../browser/visitor.ts";
import { expectList, expectListInNode, job, Project } from "./project.ts";

const HEAD = '<!doctype html><link rel="icon" href="data:,"><output></output>';
const SHOW = 'job().catch(String).then((text) => { document.querySelector("output").value = text; });';

let project: Project;
let installed: string;

test.beforeAll(() => {
  project = new Project();
  // dist/ has just been built.
  const tarball = project.run("npm", ["pack", "--ignore-scripts", "--silent", resolve(".")]).trim();
  project.install(`./${tarball}`);
  project.write({
    "main.js": job("rectree") + SHOW,
    "index.html": `${HEAD}<script type="module" src="main.js"></script>`,
  });
  installed = join(project.path, "node_modules/rectree");
});
test.afterAll(() => project.remove());

async function expectListAt(page, url) {
  await page.goto(url);
  await expect(page.locator("output")).not.toBeEmpty({ timeout: 60_000 });
  expectList(await page.locator("output").textContent());
}

async function expectListFrom(page, folder, html?) {
  const host = await startHost(join(project.path, folder), { plain: true });
  if (html) host.overrides.set("index.html", html);
  await expectListAt(page, host.url).finally(host.close);
}

test("it holds each wasm and the data once, and depends on nothing", () => {
  const files = readdirSync(installed, { recursive: true, encoding: "utf8" });
  const large = files.flatMap((path) => /(\w+)(-[\w-]{8})?\.(wasm|rtree)$/.exec(path)?.[1] ?? []);
  expect(large.sort()).toEqual(["default", "engine_bg", "importer_bg", "packer_bg"]);
  expect(readdirSync(join(installed, "..")).filter((name) => !name.startsWith("."))).toEqual(["rectree"]);
});

test("it recommends in Node", () => expectListInNode(project));

test("it recommends under Vite's development server", async ({ page, logged }) => {
  const server = await createServer({ root: project.path, configFile: false, server: { host: "127.0.0.1", port: 0 } });
  await server.listen();
  await expectListAt(page, server.resolvedUrls.local[0]).finally(() => page.close().then(() => server.close()));
  expect(logged.splice(0).filter((line) => !line.startsWith("[vite] connect"))).toEqual([]);
});

test("it recommends once Vite has built it", async ({ page }) => {
  await build({ root: project.path, configFile: false, base: "./", logLevel: "warn", build: { outDir: "vite" } });
  await expectListFrom(page, "vite");
});

test("it recommends once webpack has built it", async ({ page }) => {
  const output = { path: join(project.path, "webpack") };
  const config = { mode: "production", context: project.path, entry: "./main.js", output, performance: false };
  const { errors, warnings } = (await promisify(webpack)(config)).toJson();
  expect([...errors, ...warnings]).toEqual([]);
  await expectListFrom(page, "webpack", `${HEAD}<script src="main.js"></script>`);
});

test("it recommends from a bare module script on another origin", async ({ page }) => {
  const cdn = await startHost(installed);
  const script = `<script type="module">${job(`${cdn.url}dist/browser.js`)}${SHOW}</script>`;
  await expectListFrom(page, "nowhere", HEAD + script).finally(cdn.close);
});

test("its ready-built site serves the page and the widget", async ({ page, host }) => {
  const site = await startHost(join(installed, "dist/site"), { plain: true });
  await visit(page, site.url);
  host.overrides.set("index.html", `${HEAD}<script async src="${site.url}widget.js"></script><rectree-widget>`);
  await page.goto(host.url);
  await expect(cards(page.frameLocator("iframe")))
    .toHaveCount(10)
    .finally(site.close);
});

test("its types take right calls and refuse wrong ones", () => {
  project.write({
    "typed.ts": `
      import { load, type Recommendation } from "rectree";
      import type {} from "rectree/widget";
      const engine = await load();
      export const list: Recommendation[] = await engine.recommend([{ item: "2571", rating: 5 }]);
      // @ts-expect-error
      await engine.recommend([{ item: 2571 }]);
      export const why: string | undefined = (await engine.search("hanks", { count: 1 }))[0]?.foundBy.text;
      // @ts-expect-error
      await engine.recommend([], { genre: "Western" });
      // @ts-expect-error
      list[0]?.audience === "everyone";
      const widget = document.createElement("rectree-widget");
      widget.addEventListener("error", ({ detail }) => detail.code.length);
      // @ts-expect-error
      widget.state === "asleep";
      document.body.append(widget);
    `,
  });
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  expect(project.run(resolve("node_modules/.bin/tsc"), [...flags, "typed.ts"])).toBe("");
});
