/** The page and the widget, in Chromium: from a click or a key to the painted answer. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Frame, Page } from "@playwright/test";
import { startHost } from "../../scripts/static-host.ts";
import { fileOf, type Plan } from "./plan.ts";
import { type Figures, median, once } from "./table.ts";

const REPEATS = 5;
/** A pause between actions, as a person would make. */
const REST_MS = 60;
const FIRST_CARD = ".card h3";
const LIST = "ol[aria-label=Recommendations]";

/** Runs in each document. `act` clicks `target`, or types into it, and waits until the text of `watched` is new. */
const IN_PAGE = `
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  // With the facts beside it, since two films can have one title, and with a tile's item, since a cover has no text.
  const textOf = (selector, element = document.querySelector(selector)) =>
    element?.textContent && element.textContent + element.nextElementSibling?.textContent + element.firstElementChild?.dataset.item;
  const changed = (selector, before = textOf(selector)) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (textOf(selector) && textOf(selector) !== before) resolve(observer.disconnect());
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
  window.firstList = changed("${FIRST_CARD}").then(painted).then(() => performance.timeOrigin + performance.now());
  window.tasks = [0];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  window.act = async (target, watched, value) => {
    const [element, answer] = [document.querySelector(target), changed(watched)];
    const { left, width } = element.getBoundingClientRect();
    const start = performance.now();
    if (!value) element.dispatchEvent(new MouseEvent("click", { clientX: left + width * 0.75, bubbles: true, cancelable: true }));
    else Object.assign(element, { value }).dispatchEvent(new Event("input", { bubbles: true }));
    await Promise.race([answer, new Promise((_, fail) => setTimeout(fail, 60000, new Error(target + " changed nothing")))]);
    await painted();
    return performance.now() - start;
  };`;

async function act(frame: Frame, ...args: [target: string, watched: string, value?: string]): Promise<number> {
  await frame.locator(args[0]).first().waitFor({ state: "attached" });
  await frame.waitForTimeout(REST_MS);
  return frame.evaluate<number>(`act(...${JSON.stringify(args)})`);
}

/** Opens `url`, and gives the frame that has the list and the time until it did. */
async function open(page: Page, url: string): Promise<[Frame, number]> {
  await page.goto("about:blank");
  await page.goto(url);
  const isWidget = (await page.locator("rectree-widget").count()) > 0;
  const frame = (isWidget && (await (await page.waitForSelector("iframe")).contentFrame())) || page.mainFrame();
  await frame.locator(FIRST_CARD).first().waitFor();
  return [frame, (await frame.evaluate<number>("firstList")) - (await page.evaluate<number>("performance.timeOrigin"))];
}

const rate = (frame: Frame): Promise<number> => median(() => act(frame, ".card [role=slider]", FIRST_CARD), REPEATS);

/** Imports one of the plan's files, and gives the times to its outcome and from there to the new list. */
async function importFile(page: Page, { folder }: Plan, name: string): Promise<[number, number]> {
  await page.evaluate("location.hash = '#/import'");
  const picker = page.getByLabel("Choose a file");
  await picker.waitFor({ state: "attached" });
  const outcome = await once(async () => {
    await picker.setInputFiles(join(folder, name));
    await page.waitForFunction(() => document.querySelector(".decision"));
  });
  return [outcome, await act(page.mainFrame(), ".decision .primary", FIRST_CARD)];
}

/** What both have, for a visitor with a short history. */
async function browse(frame: Frame, { search }: Plan): Promise<Figures> {
  const type = (text: string): Promise<number> => act(frame, "[type=search]", ".results", text);
  const figures: Figures = { recommend: await rate(frame), searchFirst: await type(search) };
  figures.search = await median((turn) => type(turn % 2 ? search : "star wras"), REPEATS);
  await frame.getByRole("searchbox").press("Escape");
  // One view has the explanation and the similar items.
  figures.explain = await median(async (turn) => {
    const time = await act(frame, `.card:nth-child(${turn + 1}) h3 a`, ".item-view");
    await frame.page().keyboard.press("Escape");
    await frame.locator(".item-view").waitFor({ state: "detached" });
    return time;
  }, REPEATS);
  figures.ask = await median(() => act(frame, ".questions .section-head .button", ".questions ul"), REPEATS);
  return { ...figures, similar: figures.explain };
}

/** What only the page has. */
async function explore(frame: Frame, { filters }: Plan): Promise<Figures> {
  const filter = (target: string, value?: string): Promise<number> =>
    median(async () => {
      const time = await act(frame, target, LIST, value);
      await act(frame, ".listing .section-head .tool", LIST);
      return time;
    }, REPEATS);
  const view = async (path: string, watched: string): Promise<number> => {
    const time = await act(frame, `nav [href='#/${path}']`, watched);
    await act(frame, "nav [href='#/']", FIRST_CARD);
    return time;
  };
  await frame.getByRole("button", { name: "Filters" }).click();
  const chip = (await frame.locator(".filters .chip").allTextContents()).indexOf(`${filters.genre.genres}`);
  return {
    genre: await filter(`.filters .chip:nth-of-type(${chip + 1})`),
    years: await filter("[aria-label='To year']", `${filters.years.toYear}`),
    gems: await filter(".discovery input", `${filters.gems.discovery}`),
    only: await filter(".filters .check input"),
    shelves: await median(() => view("shelves", ".shelf h2"), REPEATS),
    treeFirst: await view("tree", ".side .row"),
    tree: await median(() => view("tree", ".side .row"), REPEATS),
    accuracy: await median(() => view("ratings", ".miss"), REPEATS),
  };
}

/** Movie night, with the visitor's own backup for the friend's. */
async function withFriend(page: Page): Promise<number> {
  await page.evaluate("location.hash = '#/ratings'");
  const [backup] = await Promise.all([page.waitForEvent("download"), page.getByText("Save a backup").click()]);
  await page.getByRole("link", { name: "Movie night" }).click();
  await page.getByLabel("Add a friend’s backup").setInputFiles(await backup.path());
  await page.locator(FIRST_CARD).first().waitFor();
  return median(async () => {
    await act(page.mainFrame(), "nav [href='#/ratings']", ".miss");
    return act(page.mainFrame(), "nav [href='#/night']", FIRST_CARD);
  }, REPEATS);
}

/** Rates with everything imported, in the list and then under "My ratings". */
async function afterImport(frame: Frame): Promise<Figures> {
  // The page's work for idle moments is not a click's.
  await frame.waitForTimeout(3000);
  await frame.evaluate("tasks = [0]");
  const huge = await rate(frame);
  await frame.getByText("My ratings", { exact: true }).click();
  await act(frame, ".entries .row [aria-label^=Remove]", ".entries .row-title");
  return { huge, task: await frame.evaluate<number>("Math.max(...tasks)") };
}

export async function timeBrowser(browser: Browser, plan: Plan): Promise<[page: Figures, widget: Figures]> {
  const host = await startHost("dist/site", { plain: true });
  host.overrides.set("default.rtree", fileOf(plan, "data.rtree"));
  host.overrides.set("host.html", '<script async src="widget.js"></script><rectree-widget></rectree-widget>');
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  await page.addInitScript(IN_PAGE);
  const [own, embedded]: [Figures, Figures] = [{}, {}];
  /** The two are on one origin, so they share the profile. */
  const inBoth = async (job: (frame: Frame, load: number) => Promise<Figures>): Promise<void> => {
    Object.assign(embedded, await job(...(await open(page, `${host.url}host.html`))));
    Object.assign(own, await job(...(await open(page, host.url))));
  };
  try {
    await open(page, host.url);
    await importFile(page, plan, "short.csv");
    await inBoth(async (frame, load) => ({ load, ...(await browse(frame, plan)) }));
    await importFile(page, plan, "watchlist.csv");
    Object.assign(own, await explore(page.mainFrame(), plan));
    own.together = await withFriend(page);
    [own.import] = await importFile(page, plan, "import.csv");
    await importFile(page, plan, "long.csv");
    await inBoth(async (frame) => ({ long: await rate(frame) }));
    own.accuracyLong = await act(page.mainFrame(), "nav [href='#/ratings']", ".miss");
    [own.importHuge, own.apply] = await importFile(page, plan, "importHuge.csv");
    await inBoth(afterImport);

    await page.goto(`${host.url}pack.html`);
    // The file is only timed, and never published.
    await page.locator("[name=permitted]").evaluate((box: HTMLInputElement) => box.click());
    own.mix = await once(async () => {
      const files = readdirSync(plan.source).map((name) => join(plan.source, name));
      await page.locator("[type=file]").first().setInputFiles(files);
      await page.waitForFunction(() => document.querySelector("#packed"));
    });
  } finally {
    await page.close();
    host.close();
  }
  return [own, embedded];
}
