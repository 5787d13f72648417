/** The `npm pack` tarball, installed outside the checkout. */
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { build, createServer } from "vite";
import webpack from "webpack";
import { startHost } from "../../scripts/static-host.ts";
import { FILMS_2016 } from "../api/films.ts";
import { cards, expect, test, visit } from "../browser/visitor.ts";
import { expectList, expectListInNode, job, Project } from "./project.ts";

const HEAD = '<!doctype html><link rel="icon" href="data:,"><output></output>';
const SHOW = 'job().catch(String).then((text) => { document.querySelector("output").value = text; });';

const WEBPACK_PAGE = `${HEAD}<script src="main.js"></script>`;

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

async function webpackIn(context) {
  const output = { path: join(context, "webpack") };
  const config = { mode: "production", context, entry: "./main.js", output, performance: false };
  const { errors, warnings } = (await promisify(webpack)(config)).toJson();
  expect([...errors, ...warnings]).toEqual([]);
}

const filesIn = (folder) => readdirSync(folder, { recursive: true, encoding: "utf8" });

test("it holds each wasm and the data once, and depends on nothing", () => {
  const files = readdirSync(installed, { recursive: true, encoding: "utf8" });
  const large = files.flatMap((path) => /(\w+)(-[\w-]{8})?\.(wasm|rtree)$/.exec(path)?.[1] ?? []);
  expect(large.sort()).toEqual(["default", "engine_bg", "importer_bg", "packer_bg"]);
  expect(readdirSync(join(installed, "..")).filter((name) => !name.startsWith("."))).toEqual(["rectree"]);
});

test("it holds its licences, and its site those of the code in it", () => {
  const text = (path) => readFileSync(join(installed, path), "utf8");
  const named = [...text("LICENSE.md").matchAll(/`((?:data|dist)\/\S+\.txt|LICENSE-\w+)`/g)].map(([, path]) => path);
  expect(named).toEqual(expect.arrayContaining(["LICENSE-MIT", "LICENSE-APACHE", "data/LICENSE.txt"]));
  for (const path of named) expect(text(path).length).toBeGreaterThan(1000);
  expect(JSON.parse(text("package.json")).license).toBe("SEE LICENSE IN LICENSE.md");
  const listed = text("dist/site/licences.txt").match(/^[\w-]+(?= \d+\.\d+)/gm);
  expect(listed).toEqual(expect.arrayContaining(["preact", "constriction", "encoding_rs", "calamine", "wasm-bindgen"]));
  for (const absent of ["clap", "proptest", "serde_derive"]) expect(listed).not.toContain(absent);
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
  await webpackIn(project.path);
  expect(filesIn(join(project.path, "webpack")).filter((path) => path.endsWith(".rtree"))).toHaveLength(1);
  await expectListFrom(page, "webpack", WEBPACK_PAGE);
});

test("a bundle of rectree/core works on its own data, and carries no films", async ({ page }) => {
  const own = `import { load } from "rectree/core"; import { openProfile } from "rectree/profile";
    async function job() {
      const engine = await load({ data: "own.rtree" });
      const profile = await openProfile(engine);
      profile.rate((await engine.ask((await profile.history()).ratings))[0], 5);
      return (await profile.history()).ratings.length;
    }`;
  const folder = join(project.path, "own");
  mkdirSync(folder);
  project.write({
    "own/main.js": own + SHOW,
    "own/index.html": `${HEAD}<script type="module" src="main.js"></script>`,
  });
  await build({ root: folder, configFile: false, base: "./", logLevel: "warn", build: { outDir: "vite" } });
  await webpackIn(folder);
  for (const bundler of ["vite", "webpack"]) {
    expect(filesIn(join(folder, bundler)).filter((path) => path.endsWith(".rtree"))).toEqual([]);
    const host = await startHost(join(folder, bundler), { plain: true });
    host.overrides.set("own.rtree", readFileSync(FILMS_2016));
    if (bundler === "webpack") host.overrides.set("index.html", WEBPACK_PAGE);
    // Each visit rates one more, and the second finds the first's rating stored.
    for (const count of ["1", "2"]) {
      await page.goto(host.url);
      await expect(page.locator("output")).toHaveText(count);
    }
    host.close();
  }
});

test("npx rectree site makes a folder that serves an owner's data", async ({ page }) => {
  const rows = Array.from({ length: 3000 }, (_, n) => `u${n % 199},Book ${(n * n) % 61},${1 + (n % 5)}`);
  project.write({ "reviews.csv": `user,book,rating\n${rows.join("\n")}` });
  project.run("npx", ["--no", "rectree", "site", "reviews.csv", "-o", "upload"]);
  const site = await startHost(join(project.path, "upload"), { plain: true });
  await visit(page, site.url);
  await expect(cards(page).first()).toContainText("Book").finally(site.close);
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
      import { load as loadOwn } from "rectree/core";
      import { openProfile } from "rectree/profile";
      import type {} from "rectree/widget";
      // @ts-expect-error
      await loadOwn({});
      const profile = await openProfile(await loadOwn({ data: "own.rtree" }));
      // @ts-expect-error
      profile.rate("2571", 5);
      const engine = await load();
      export const list: Recommendation[] = await engine.recommend([{ item: "2571", rating: 5 }]);
      for (const film of list) profile.rate(film, 5);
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
