import { startHost } from "../../scripts/static-host.ts";
import { BACKUP, button, cards, expect, rate, titles, upload } from "./visitor.ts";
import { addPictures, events, expectEvents, expectList, frameOf, set, shopFile, styleOf, test } from "./widget-host.ts";

/** Everything that the host's scripts can reach. */
function look() {
  const widget = document.querySelector("rectree-widget");
  const frame = widget.shadowRoot.querySelector("iframe");
  const attempt = (read) => {
    try {
      return read();
    } catch (error) {
      return error.name;
    }
  };
  return {
    heard,
    events,
    markup: widget.outerHTML + widget.shadowRoot.innerHTML,
    sizes: [widget, frame, document.body].map((element) => [element.offsetWidth, element.offsetHeight]),
    storage: [{ ...localStorage }, { ...sessionStorage }, document.cookie],
    inside: [frame.contentDocument, ...["localStorage", "name"].map((key) => attempt(() => frame.contentWindow[key]))],
    address: attempt(() => frame.contentWindow.location.href),
    counts: [history.length, window.length, frame.contentWindow.length],
    fetched: performance
      .getEntriesByType("resource")
      .map(({ name }) => name)
      .sort(),
  };
}

test("two visitors with different ratings look the same to the host", async ({ browser, embed, site }) => {
  async function record(act) {
    const page = await browser.newPage();
    site.requests.length = 0;
    const frame = await embed(undefined, page);
    await expectList(frame);
    await act(frame);
    const list = await titles(frame);
    const views = [await page.evaluate(look)];

    async function note(shown) {
      await expect(shown.first()).toBeVisible();
      // Scrolling past the view's end moves the host, so its length must not tell either.
      const length = await frame.locator(".view").evaluate((view) => view.scrollHeight);
      views.push({
        ...(await page.evaluate(look)),
        length,
        focus: await page.evaluate(() => document.activeElement.tagName),
      });
    }
    // Again with the ratings already stored, and the host trying every attribute.
    await page.reload();
    await note(cards(frame).nth(9));
    expect(await titles(frame)).toEqual(list);
    for (const width of [1280, 340]) {
      await page.setViewportSize({ width, height: 900 });
      await set(page, { count: "50", genres: "Film-Noir,Mystery", item: null });
      await note(frame.getByText("Film-Noir + Mystery"));
      await set(page, { item: "tt0116282", theme: "dark", accent: "teal" });
      await note(frame.getByText("Similar films"));
      await set(page, { item: "tt0133093", count: "nine" });
      await note(frame.getByRole("alert"));
      await set(page, { item: "tt6751668", count: null });
      await note(frame.getByText("Not in this catalogue"));
    }
    await set(page, { data: "default.rtree?again", item: null, genres: null });
    await note(cards(frame).nth(9));
    await page.close();
    return { list, views, requests: [...new Set(site.requests.map(({ method, url }) => method + url))].sort() };
  }

  const first = await record(async (frame) => {
    await rate(frame, "Toy Story", 5);
    await expect(cards(frame).first()).toContainText("Because you liked Toy Story");
  });
  const second = await record(async (frame) => {
    await button(frame, "My ratings").click();
    await upload(frame, "Restore a backup", BACKUP);
    await frame.getByRole("link", { name: "RecTree" }).click();
    await rate(frame, "Fargo", 5);
    await rate(frame, "Chinatown", 1);
    await cards(frame).first().getByRole("link").first().click();
    await frame.locator(".similar a").first().click();
    await button(frame, "Close").click();
    await expect(cards(frame).first()).toContainText("Because you liked");
  });

  expect(second.list).not.toEqual(first.list);
  expect(second.views).toEqual(first.views);
  expect(second.requests).toEqual(first.requests);
  const [seen] = first.views;
  expect(seen.heard.map(({ data }) => data.rectree)).toEqual(["started", "ready"]);
  expect(seen.inside).toEqual([null, "SecurityError", "SecurityError"]);
  expect(seen.storage).toEqual([{}, {}, ""]);
});

test("two visitors with different views and likes look the same to the host and to every server", async ({
  browser,
  embed,
  host,
  films,
}) => {
  const site = await startHost("dist/site", { data: films });
  site.overrides.set("shop.rtree", shopFile());
  addPictures(host);
  const widget = (rest) => `<rectree-widget data="shop.rtree" ${rest}></rectree-widget>`;
  async function record(earlier, act) {
    const page = await browser.newPage();
    await embed(widget(earlier), page, site);
    const frame = page.locator("rectree-widget iframe").contentFrame();
    await expectList(frame);
    await act(frame);

    // A later page, the same for both. It asks for more picks than there are, so their number differs too.
    const requests = [];
    page.on("request", (request) =>
      requests.push([request.method(), request.url().replace(/\?\d+$/, ""), request.postData()].join()),
    );
    await embed(
      `${widget('layout="compact" count="30" viewed="i9"')}<rectree-strip data="shop.rtree" item="i9"></rectree-strip>`,
      page,
      site,
    );
    await expect(cards(frame).first()).toBeVisible();
    const strip = page.locator("rectree-strip");
    await expect(strip.locator("img")).toHaveCount(6);
    await page.waitForLoadState("networkidle");
    const seen = {
      ...(await page.evaluate(look)),
      strip: await strip.evaluate(({ shadowRoot }) => shadowRoot.innerHTML),
      length: await frame.locator(".compact ol").evaluate((row) => row.scrollWidth),
      requests: [...new Set(requests.filter((request) => !request.includes("blob:")))].sort(),
    };
    const list = await titles(frame);
    await page.close();
    return { list, seen };
  }

  const first = await record('viewed="i1,i3"', async () => {});
  const second = await record('bought="i2,i4,i6" viewed="i8"', (frame) =>
    button(cards(frame).first(), /^Like/).click(),
  );
  site.close();
  expect(second.list.length).toBeLessThan(first.list.length);
  expect(second.list[0]).not.toBe(first.list[0]);
  expect(second.seen).toEqual(first.seen);
  const fetched = (ending) => first.seen.requests.filter((request) => request.includes(ending)).length;
  expect([".svg", ".woff2"].map(fetched)).toEqual([6, 2]);
});

test("the one-film view is as long for a reader with ratings as for one without", async ({ page, embed }) => {
  const frame = await embed('<rectree-widget item="tt0133093" style="height: 300px"></rectree-widget>');
  async function lengths() {
    const found = [];
    for (const width of [1280, 600, 320]) {
      await page.setViewportSize({ width, height: 900 });
      await expect.poll(() => frame.locator("html").evaluate(() => innerWidth)).toBe(width - 16);
      found.push(await frame.locator(".view").evaluate((view) => view.scrollHeight));
    }
    return found;
  }
  await expect(frame.getByText("Similar films")).toBeVisible();
  const before = await lengths();
  for (const title of ["Fight Club", "Inception", "The Matrix"]) await rate(frame, title, 5);
  await expect(frame.getByText("Because you liked")).toBeVisible();
  expect(await lengths()).toEqual(before);
});

test("a short list of ratings keeps the wheel from the host, as a long one does", async ({ page, embed }) => {
  const frame = await embed('<rectree-widget></rectree-widget><div style="height: 3000px"></div>');
  await button(frame, "My ratings").click();
  await frame.getByText("Nothing here yet").hover();
  await page.mouse.wheel(0, 300);
  await expect.poll(() => frame.locator(".view").evaluate((view) => view.scrollTop)).toBe(1);
  await page.mouse.wheel(0, 300);
  await page.waitForTimeout(500);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("the frame has said its last word before it reads the ratings", async ({ page, embed }) => {
  // A profile that takes for ever to read.
  await page.addInitScript(() => {
    let reads = 0;
    Object.defineProperty(window, "localStorage", { get: () => (reads++ ? undefined : alert("reading")) });
  });
  const reading = page.waitForEvent("dialog");
  const order = [];
  await page.exposeFunction("heardReady", () => order.push("ready"));
  await page.addInitScript(() => addEventListener("ready", () => heardReady(), true));
  await embed('<rectree-widget viewed="tt0133093"></rectree-widget>');
  const dialog = await reading;
  await expect.poll(() => order).toEqual(["ready"]);
  await dialog.dismiss();
});

test("forged messages from another frame are ignored", async ({ page, embed, site }) => {
  site.overrides.set("other.html", "<!doctype html>");
  const html = `<rectree-widget></rectree-widget><iframe name="advert" src="about:blank"></iframe>
    <iframe name="neighbour" src="${site.url}other.html"></iframe>`;
  await embed(html);
  const frame = page.locator("rectree-widget iframe").contentFrame();
  await expectList(frame);

  // The neighbour has the widget's own origin.
  for (const name of ["advert", "neighbour"]) {
    await page.frame(name).evaluate(() => parent.postMessage({ rectree: "error", code: "crashed", message: "x" }, "*"));
  }
  await expect.poll(() => page.evaluate(() => heard.length)).toBe(4);
  expect(await events(page)).toEqual(["ready"]);

  const send = (query) =>
    top.document
      .querySelector("rectree-widget")
      .shadowRoot.firstChild.contentWindow.postMessage({ rectree: "attributes", query }, "*");
  const next = await frame.locator("html").evaluateHandle(() => ({
    message: new Promise((resolve) => addEventListener("message", () => setTimeout(resolve, 500), { once: true })),
  }));
  await page.frame("advert").evaluate(send, "count=3");
  await next.evaluate(({ message }) => message);
  expect(await cards(frame).count()).toBe(10);
  // The same words from the host itself are obeyed.
  await page.evaluate(send, "count=3");
  await expectList(frame, 3);
});

test("no attribute or message makes the frame fetch from another origin", async ({
  page,
  embed,
  host,
  site,
  logged,
}) => {
  const elsewhere = `${host.url}default.rtree`;
  const frame = await embed();
  await expectList(frame);
  host.requests.length = 0;

  const query = String(new URLSearchParams({ data: elsewhere, count: "2" }));
  await page
    .locator("iframe")
    .evaluate((frame, query) => frame.contentWindow.postMessage({ rectree: "attributes", query }, "*"), query);
  await expectList(frame, 2);

  await set(page, { accent: `var(--none, url(${elsewhere}))` });
  await expect(frame.getByRole("alert")).toContainText("Accent must be");
  expect(await styleOf(frame.locator(".brand .icon"), "backgroundImage")).toBe("none");

  const names = [elsewhere, elsewhere.slice(5), elsewhere.replace("http://", "/\\"), "data:,x", `blob:${site.url}`];
  for (const data of names) {
    await set(page, { accent: null, data });
    await expect(frameOf(page).getByRole("alert")).toContainText(`Data must be a file on ${site.origin}`);
  }
  await expectEvents(page, ["ready", ...Array(6).fill("bad-option")]);

  site.overrides.set("moved.rtree", new URL(elsewhere));
  await set(page, { data: "moved.rtree" });
  await expect(frame.getByRole("alert")).toContainText("The download failed");
  expect(logged.splice(0).join()).toContain("Content Security Policy");
  expect(host.requests).toEqual([]);
});

test("the full page takes carried ratings from no other origin", async ({ page, embed, site, logged }) => {
  await embed("<p>No widget</p>");
  const opening = page.waitForEvent("popup");
  await page.evaluate(
    ([address, backup]) => {
      const tab = open(address);
      setInterval(() => tab.postMessage(backup, "*"), 50);
    },
    [`${site.url}#/ratings?carried`, BACKUP],
  );
  const tab = await opening;
  await expect(tab.getByText("Nothing here yet")).toBeVisible();
  await tab.waitForFunction(() => opener === null);
  await tab.evaluate(() => new Promise((resolve) => addEventListener("message", () => setTimeout(resolve, 500))));
  expect(await tab.evaluate(() => localStorage.length)).toBe(0);
  expect(await page.evaluate(() => heard)).toEqual([]);
  expect(logged.splice(0).filter((line) => !line.includes("target origin"))).toEqual([]);
});
