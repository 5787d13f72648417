/** The page's and the widget's main flows, in the two engines that tests/browser does not cover. */
import { setTimeout } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { startHost } from "../../scripts/static-host.ts";
import { FILMS_2016 } from "../api/films.ts";
import { firefox, webKit } from "./drivers.ts";

for (const [name, start] of Object.entries({ Firefox: firefox, WebKit: webKit })) {
  test.describe(name, () => {
    let browser: Awaited<ReturnType<typeof start>>;
    test.beforeAll(async () => {
      browser = await start();
    });
    test.beforeEach(() => browser.resize(1280, 1000));
    test.afterAll(() => browser.close());

    function expectText(selector, text) {
      const read = () => browser.evaluate(`document.querySelector(${JSON.stringify(selector)})?.textContent ?? ""`);
      return expect.poll(() => read().catch(String), { timeout: 60_000 }).toContain(text);
    }

    async function rateFargo() {
      await expectText(".cards .card", "Watchlist");
      await browser.click("[type=search]");
      await browser.type("fargo");
      await expectText(".results .row", "Fargo");
      await browser.click(".results .scale", 0.95);
      await expectText(".toast", "Fargo: 5 stars");
      await expectText(".cards .card", "Because you liked Fargo");
    }

    test("the page rates, recommends, explains and remembers", async () => {
      const site = await startHost("dist/site", { data: FILMS_2016 });
      await browser.open(site.url);
      await rateFargo();
      await browser.open(`${site.url}?again`);
      await expectText(".cards .card", "Because you liked Fargo");
      await browser.click(".card h3 a");
      await expectText("dialog .shares", "You gave Fargo 5 stars");
      await browser.click("dialog .shut");
      await browser.open(`${site.url}#/tree`);
      await expectText(".panel .row", "·");
      site.close();
    });

    test("a touch can be corrected, the toast covers no control, and Back closes a film", async () => {
      const site = await startHost("dist/site", { data: FILMS_2016 });
      await browser.resize(360, 640);
      await browser.open(site.url);
      await expectText(".question", "Haven’t seen");
      const run = (job, ...args) => browser.evaluate(`(${job})(...${JSON.stringify(args)})`);
      const boxes = (selector) =>
        run((all) => [...document.querySelectorAll(all)].map((at) => at.getBoundingClientRect().toJSON()), selector);
      async function tap(selector, part = 0.5) {
        const [{ x, y, width, height }] = await boxes(selector);
        await browser.tap(x + width * part, y + height / 2);
      }
      const ratings = () =>
        run(() => Object.values(localStorage).flatMap((text) => JSON.parse(text).rating?.value ?? []));
      const film = () => run(() => document.querySelector(".question a").getAttribute("aria-label"));
      await run(() => {
        addEventListener("pointerdown", ({ pointerType }) => Object.assign(window, { pointerType }));
        document.querySelector(".question .scale").scrollIntoView({ block: "end" });
      });

      const first = await film();
      await tap(".question .scale", 0.85);
      await expectText(".toast", `${first}: 4.5 stars`);
      expect(await browser.evaluate("window.pointerType")).toBe("touch");
      const [toast] = await boxes(".toast");
      const isCovered = (box) =>
        box.left < toast.right && box.right > toast.left && box.top < toast.bottom && box.bottom > toast.top;
      expect((await boxes(".scale, .tool, .button")).filter(isCovered)).toEqual([]);
      await setTimeout(1000);
      await tap(".question .scale", 0.95);
      await expect.poll(ratings).toEqual([5]);
      await tap(".toast button");
      await expect.poll(ratings).toEqual([4.5]);
      await tap(".toast span");
      await expect.poll(film).not.toBe(first);
      expect(await ratings()).toEqual([4.5]);

      await setTimeout(1000);
      await tap(".question .cover");
      await expectText("dialog h2", await film());
      expect(await browser.evaluate("location.href")).toBe(site.url);
      await browser.back();
      await expect.poll(() => boxes("dialog")).toEqual([]);
      await expectText(".cards .card", "Because you liked");
      site.close();
    });

    test("a strip fills in, with CORS and without, and a view is remembered from one page to the next", async () => {
      const host = await startHost();
      const address = (name) => host.url.replace("127.0.0.1", "localhost") + name;
      for (const plain of [true, false]) {
        const site = await startHost("dist/site", { plain, data: FILMS_2016 });
        const start = `<!doctype html><script src="${site.url}widget.js"></script>`;
        const tags = '<rectree-widget viewed="tt0120737" hidden></rectree-widget><rectree-strip item="tt0120737">';
        host.overrides.set(`film-${plain}.html`, start + tags);
        host.overrides.set(`home-${plain}.html`, `${start}<rectree-widget layout="compact">`);
        await browser.open(address(`film-${plain}.html`));
        const text = () => browser.evaluate('document.querySelector("rectree-strip").shadowRoot.textContent');
        await expect.poll(text, { timeout: 60_000 }).toContain("The Two Towers");
        expect(await browser.evaluate('document.querySelectorAll("iframe").length')).toBe(Number(plain));
        await browser.open(address(`home-${plain}.html`));
        await expect.poll(() => browser.evaluate('document.querySelector("rectree-widget").state')).toBe("ready");
        await browser.enterFrame();
        await expectText(".tile", "You viewed The Lord of the Rings");
        site.close();
      }
      host.close();
    });

    test("the widget rates and recommends on another site, and carries its ratings over", async () => {
      // WebKit runs a module without waiting for the style sheets, and the theme must outlast that.
      const [site, host] = await Promise.all([
        startHost("dist/site", { plain: true, stylesDelay: 500, data: FILMS_2016 }),
        startHost(),
      ]);
      const tags = `<script async src="${site.url}widget.js"></script><rectree-widget theme="dark" accent="gold">`;
      host.overrides.set("index.html", `<!doctype html>${tags}`);
      await browser.open(host.url.replace("127.0.0.1", "localhost"));
      await expect.poll(() => browser.evaluate('document.querySelector("rectree-widget").state')).toBe("ready");
      await browser.enterFrame();
      const background = () => browser.evaluate("getComputedStyle(document.body).backgroundColor");
      await expect.poll(background).toBe("rgb(21, 19, 17)");
      await expectText("footer", "full page");
      expect(await browser.evaluate('document.querySelector(".warning") !== null')).toBe(name === "WebKit");
      await rateFargo();
      await browser.click("footer button");
      await browser.enterNewTab();
      await expectText(".entries .row", "Fargo");
      site.close();
      host.close();
    });
  });
}
