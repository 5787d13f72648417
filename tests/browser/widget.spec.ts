import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { BACKUP, button, cards, entries, expect, giveStars, pack, rate, upload, visit } from "./visitor.ts";
import { events, expectEvents, expectList, frameOf, set, styleOf, test } from "./widget-host.ts";

async function carry(page, frame) {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), button(frame, /to the full page/).click()]);
  return tab;
}

test("the loader is under 5 kB gzipped", () => {
  expect(gzipSync(readFileSync("dist/site/widget.js")).length).toBeLessThan(5000);
});

test("the page works from a plain server with wrong types and no CORS header", async ({ page, site }) => {
  await visit(page, site.url);
  for (const ending of [".wasm", ".rtree"]) {
    const { headers } = await fetch(site.origin + site.requests.find(({ url }) => url.endsWith(ending)).url);
    expect(headers.get("content-type")).toBe("text/plain");
    expect([...headers.keys()].filter((name) => /^(access-control|content-encoding)/.test(name))).toEqual([]);
  }
});

test("the widget works from a server that gzips everything", async ({ page, host, site }) => {
  site.overrides.set(
    "index.html",
    `<link rel="icon" href="data:,"><script src="${host.url}widget.js"></script><rectree-widget>`,
  );
  await page.goto(site.url);
  await expectList(frameOf(page));
});

test("two widgets on a page share their ratings, which are there at the next visit", async ({ page, embed, site }) => {
  const again = `<script src="${site.url}widget.js"></script>`;
  const flow = await embed(
    `<rectree-widget></rectree-widget><rectree-widget item="tt0133093"></rectree-widget>${again}`,
  );
  const film = frameOf(page, 1);
  await expect(film.getByRole("heading", { name: "The Matrix" })).toBeVisible();
  await expect(film.locator(".similar li")).toHaveCount(6);
  const before = await film.locator(".forecast b").textContent();
  await rate(flow, "Fight Club", 0.5);
  await expect(film.locator(".forecast b")).not.toHaveText(before);
  await giveStars(film.locator(".item-body"), 5);
  await expect(cards(flow).first()).toContainText("Because you liked The Matrix");
  await page.reload();
  await expect(film.getByRole("slider")).toHaveAttribute("aria-valuetext", "5 stars");
  await expectEvents(page, ["ready", "ready"]);
});

test("a film that is not in the catalogue can be rated, and its title stays text", async ({ page, embed }) => {
  const frame = await embed('<rectree-widget item="tt15398776" item-title="<b>Oppenheimer</b>"></rectree-widget>');
  await expect(frame.getByText("may be too new. The newest films here are from 2016.")).toBeVisible();
  await giveStars(frame.locator(".item-body"), 4);
  await expect(entries(await carry(page, frame))).toHaveText(["<b>Oppenheimer</b>"]);
});

test("ratings can be backed up, erased, restored and carried to the full page", async ({ page, embed }) => {
  const frame = await embed();
  await rate(frame, "Heat", 4);
  await button(frame, "My ratings").click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(frame, "Save a backup").click()]);
  await button(frame, "Erase everything").click();
  await button(frame, "Erase for good").click();
  await expect(frame.getByText("Nothing here yet")).toBeVisible();
  await upload(frame, "Restore a backup", readFileSync(await file.path(), "utf8"));
  await expect(entries(frame)).toHaveText(["Heat"]);

  const tab = await carry(page, frame);
  await expect(tab.getByText("Brought 1 film over from the widget")).toBeVisible();
  await tab.reload();
  await expect(entries(tab)).toHaveText(["Heat"]);
  expect(tab.url()).not.toMatch(/Heat|tt\d/);
  expect(await page.evaluate(() => heard.length)).toBe(2);
});

test("carrying does not wait for the data, so the host's page can be left", async ({ page, embed, site }) => {
  const frame = await embed();
  await rate(frame, "Heat", 4);
  site.overrides.set("default.rtree", "broken");
  const tab = await carry(page, frame);
  await expect(tab.getByRole("alert")).toContainText("cannot be read");
  await page.close();
  site.overrides.clear();
  await button(tab, "Try again").click();
  await expect(entries(tab)).toHaveText(["Heat"]);
});

test("the full page says so when the host's page was left before it could ask", async ({ page, context, embed }) => {
  const frame = await embed();
  await rate(frame, "Heat", 4);
  const script = new Promise((resolve) => context.route("**/assets/index-*.js", resolve));
  const tab = await carry(page, frame);
  await page.goto("about:blank");
  await (await script).continue();
  await expect(tab.getByRole("alert")).toContainText("have not come over");
});

test("restoring and carrying ask for persistent storage", async ({ page, context, embed }) => {
  await context.addInitScript(() => {
    navigator.storage.persist = async () => Object.assign(document.body.dataset, { persisted: "" });
  });
  const frame = await embed();
  await button(frame, "My ratings").click();
  await expect(frame.locator("body")).not.toHaveAttribute("data-persisted");
  await upload(frame, "Restore a backup", BACKUP);
  await expect(frame.locator("body")).toHaveAttribute("data-persisted");
  await expect((await carry(page, frame)).locator("body")).toHaveAttribute("data-persisted");
});

test("a data file that never comes is an error", async ({ page, embed, site }) => {
  site.stalls.set("default.rtree", 0);
  const frame = await embed();
  await expect(frame.getByRole("alert")).toContainText("The download failed", { timeout: 60_000 });
  await expectEvents(page, ["download-failed"]);
});

test("a visitor whose pop-ups are blocked is shown the way by backup", async ({ page, embed }) => {
  await page.addInitScript(() => Object.assign(window, { open: () => null }));
  const frame = await embed();
  await button(frame, /to the full page/).click();
  await expect(frame.getByRole("status")).toContainText("Save a backup");
  await expect(frame.getByRole("heading", { name: "Your data" })).toBeVisible();
});

test("attributes change while it runs", async ({ page, embed, site }) => {
  const frame = await embed('<rectree-widget count="3" genres="action"></rectree-widget>');
  await expect(cards(frame)).toContainText(Array(3).fill("Action"));
  const loaded = site.requests.length;
  await set(page, { count: "4", genres: "Adventure, musical", theme: "dark", accent: "#0cf" });
  await expect(cards(frame)).toContainText(Array(4).fill("Adventure"));
  expect(await styleOf(frame.locator("body"), "backgroundColor")).toBe("rgb(21, 19, 17)");
  expect(await styleOf(frame.locator(".brand .icon"), "backgroundColor")).toBe("rgb(0, 204, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  await set(page, { theme: "light" });
  await expect(frame.locator("body")).toHaveCSS("background-color", "rgb(247, 242, 232)");
  await set(page, { theme: null });
  await expect(frame.locator("body")).toHaveCSS("background-color", "rgb(21, 19, 17)");
  expect(site.requests.length).toBe(loaded);

  site.overrides.set("songs.rtree", pack({ flags: ["--noun", "song"] }));
  await set(page, { data: "songs.rtree", genres: null, item: "i3" });
  await button(frame, "Like i3").click();
  const tab = await carry(page, frame);
  await expect(tab.getByPlaceholder("Search songs")).toBeVisible();
  await expect(entries(tab)).toHaveText(["i3"]);
  expect(await events(page)).toEqual(["ready", "ready"]);
});

test("a wrong attribute is an error until it is put right", async ({ page, embed }) => {
  const frame = await embed('<rectree-widget genres="Westerns"></rectree-widget>');
  await expect(frame.getByRole("alert")).toContainText('There is no genre "Westerns"');
  await set(page, { genres: null, count: "51" });
  await expect(frame.getByRole("alert")).toContainText("from 1 to 50");
  await set(page, { count: null, theme: "sepia" });
  await expect(frame.getByRole("alert")).toContainText("auto, light or dark");
  await set(page, { theme: null });
  await expectList(frame);
  expect(await events(page)).toEqual(["bad-option", "bad-option", "bad-option", "ready"]);
});

test("damaged data is an error that can be retried", async ({ page, embed, site }) => {
  site.overrides.set("default.rtree", "<!doctype html>");
  const frame = await embed();
  await expect(frame.getByRole("alert")).toContainText("The data file cannot be read");
  site.overrides.clear();
  await button(frame, "Try again").click();
  await expectEvents(page, ["bad-data", "ready"]);
});

test("it needs only script-src and frame-src of the host, and says when it is blocked", async ({
  page,
  embed,
  site,
  logged,
}) => {
  const under = (policy) =>
    embed(
      `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; ${policy}"><rectree-widget></rectree-widget>`,
    );
  await expectList(
    await under(`script-src ${site.origin}; frame-src ${site.origin}; require-trusted-types-for 'script'`),
  );
  await expect(page.locator("iframe")).toHaveCSS("height", "640px");
  expect(logged).toEqual([]);
  await under(`script-src ${site.origin}`);
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  expect(await events(page)).toEqual(["download-failed"]);
  expect(logged.splice(0).join()).toContain("frame-src");
});

test("it loads when scrolled near, fits its container, and ignores the host's styles", async ({
  page,
  embed,
  site,
}) => {
  const frame = await embed(`<style>iframe, p { display: none !important } * { color: red; color-scheme: dark }</style>
    <div style="width: 300px; height: 500px; margin-top: 5000px"><rectree-widget></rectree-widget></div>`);
  await page.waitForFunction(() => document.querySelector("rectree-widget").state === "loading");
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)));
  expect(site.requests.map(({ url }) => url)).toEqual(["/films/widget.js"]);
  await page.evaluate(() => scrollTo(0, 3800));
  await expectList(frame);
  expect(await page.locator("iframe").boundingBox()).toMatchObject({ width: 300, height: 500 });
  expect(await styleOf(frame.locator("body"), "color")).toBe("rgb(31, 26, 21)");

  await page.evaluate(() => {
    document.body.prepend(document.querySelector("rectree-widget"));
    scrollTo(0, 0);
  });
  await expectEvents(page, ["ready", "ready"]);
});

test("with third-party storage blocked it works, and says that nothing is kept", async ({ page, embed }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    if (window !== top) Object.defineProperty(window, "localStorage", { get });
  });
  const frame = await embed();
  await expect(frame.getByRole("alert")).toContainText("will not be kept");
  await button(frame, "My ratings").click();
  await upload(frame, "Restore a backup", BACKUP);
  await button(frame, "Back").click();
  await set(page, { count: "5" });
  await expectList(frame, 5);
  await expect(cards(frame).first()).toContainText("Because you liked");
  await expect(entries(await carry(page, frame))).toContainText(["The Matrix"]);
});
