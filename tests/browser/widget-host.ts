import { readFileSync } from "node:fs";
import { startHost } from "../../scripts/static-host.ts";
import { rectree } from "../api/command-line.ts";
import { test as base, cards, expect } from "./visitor.ts";

/** What an advertising script could do: note every message, event and change of size that comes its way. */
function spy() {
  window.heard = [];
  window.events = [];
  addEventListener("message", ({ data, origin }) => heard.push({ data, origin }));
  for (const name of ["ready", "error"]) {
    addEventListener(name, ({ target, detail }) => target.state && events.push(detail?.code ?? name), true);
  }
}

export const test = base.extend({
  // Playwright turns the partitioning of storage off, which visitors have on. The last such flag is the one that counts.
  launchOptions: [
    ({ launchOptions }, use) => {
      const off = "AimEnabled,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding";
      return use({ ...launchOptions, args: [...launchOptions.args, `--disable-features=${off}`] });
    },
    { scope: "worker" },
  ],
  /** RecTree, on a server that sends no special header. */
  site: async ({ films }, use) => {
    const site = await startHost("dist/site", { plain: true, data: films });
    await use(site);
    site.close();
  },
  /** Opens a page of another site that has the script and `html`, and gives its first widget's frame. */
  embed: async ({ page, host, site }, use) => {
    await use(async (html = "<rectree-widget></rectree-widget>", tab = page, from = site) => {
      const head = '<!doctype html><html lang="en"><title>Host</title><link rel="icon" href="data:,">';
      host.overrides.set("spy.js", `(${spy})()`);
      host.overrides.set(
        "index.html",
        `${head}<script src="spy.js"></script>${html}<script async src="${from.url}widget.js"></script>`,
      );
      // Another name, so that the browser takes the frame for a third party's.
      await tab.goto(`${host.url.replace("127.0.0.1", "localhost")}?${host.requests.length}`);
      return frameOf(tab);
    });
  },
});

export const frameOf = (page, place = 0) => page.locator("iframe").nth(place).contentFrame();
export const events = (page) => page.evaluate(() => window.events);
export const expectEvents = (page, names) => expect.poll(() => events(page)).toEqual(names);
export const expectList = (frame, count = 10) => expect(cards(frame)).toHaveCount(count);

/** Null removes an attribute. */
export const set = (page, attributes) =>
  page.evaluate((attributes) => {
    const widget = document.querySelector("rectree-widget");
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) widget.removeAttribute(name);
      else widget.setAttribute(name, value);
    }
  }, attributes);

export const styleOf = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);

/** Gathers the layout shifts of each page that is opened, in its `shifts`. */
export const watchShifts = (page) =>
  page.addInitScript(() => {
    window.shifts = [];
    const note = (list) =>
      shifts.push(
        ...list
          .getEntries()
          .map(({ sources }) =>
            sources.map(({ node, previousRect, currentRect }) =>
              [node?.nodeName, previousRect.y, currentRect.y].join(),
            ),
          ),
      );
    if (window === top) new PerformanceObserver(note).observe({ type: "layout-shift", buffered: true });
  });

const PRODUCTS = Array.from({ length: 30 }, (_, at) => [
  `i${at}`,
  `Thing ${at}`,
  `€${at}.50`,
  `/p/${at}`,
  `pictures/${at}.svg`,
]);

/** A shop of 30 products, whose odd and even ones have different customers. `odd` rows replace those of their ids. */
export function shopFile(odd = []) {
  const rows = PRODUCTS.map((row, at) => odd.find(([id]) => id === row[0]) ?? [...row, at % 3 ? "red" : "blue"]);
  const quoted = rows.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join());
  const orders = Array.from({ length: 1800 }, (_, at) => [Math.floor(at / 30), at % 30])
    .filter(([user, item]) => user % 2 === item % 2 && (user * 7 + item * item + user * item) % 5 < 3)
    .map(([user, item]) => `u${user},i${item}`);
  const files = {
    "orders.csv": ["user,item", ...orders].join("\n"),
    "products.csv": ["id,title,price,link,image,colour", ...quoted].join("\n"),
  };
  const line = "pack orders.csv --items products.csv --field colour --noun product --exact -o out.rtree";
  return rectree(line.split(" "), files, (folder) => readFileSync(`${folder}/out.rtree`));
}

export function addPictures(host) {
  for (const [, , , , path] of PRODUCTS) host.overrides.set(path, '<svg xmlns="http://www.w3.org/2000/svg"/>');
}
