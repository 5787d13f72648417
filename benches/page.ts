/** The page as visitors feel it: bytes before the first list, click to list, long tasks, and Lighthouse. */
import { type Browser, chromium } from "@playwright/test";
import lighthouse from "lighthouse";
import { chromiumPath } from "../scripts/browser.ts";
import { startHost } from "../scripts/static-host.ts";
import type * as Api from "../www/engine/browser.ts";
import { writeBackup } from "../www/profile/backup.ts";

const CLICKS = 21;
const DEBUG_PORT = Number(process.env.DEBUG_PORT ?? 9333);

const { load }: typeof Api = await import(new URL("../dist/node.js", import.meta.url).href);
const engine = await load();
const known = await engine.recommend([], { count: 2000 });
engine.close();

/** Runs in the page: rates the first card again and again, and times each click until the new list is painted. */
const MEASURE = `(async () => {
  const longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
  const times = [];
  for (let click = 0; click < ${CLICKS}; click++) {
    const card = document.querySelector(".card");
    const slider = card.querySelector("[role=slider]");
    const { left, width } = slider.getBoundingClientRect();
    const changed = new Promise((resolve) =>
      new MutationObserver(resolve).observe(card.querySelector("h3"), { subtree: true, childList: true, characterData: true }));
    const start = performance.now();
    slider.dispatchEvent(new MouseEvent("click", { clientX: left + width * (0.45 + (click % 6) / 10) }));
    await changed;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 300));
  }
  return { times, longTasks };
})()`;

async function clickToList(browser: Browser, url: string, ratings: number): Promise<Record<string, number>> {
  const entries = known.slice(0, ratings).map(({ imdb, title, year }, at) => {
    return { id: imdb ?? title, title, year, at, rating: { value: 1 + ((at * 7) % 9) / 2, min: 0.5, max: 5 } };
  });
  const page = await browser.newPage();
  await page.goto(`${url}#/ratings`);
  const file = { name: "backup.json", mimeType: "application/json", buffer: Buffer.from(writeBackup(entries)) };
  await page.getByLabel("Restore a backup").setInputFiles(file);
  await page.getByText(/^Restored/).waitFor();
  await page.getByRole("link", { name: "For you" }).click();
  await page.locator(".card").first().waitFor();
  await page.waitForTimeout(2000);
  const { times, longTasks } = await page.evaluate<{ times: number[]; longTasks: number[] }>(MEASURE);
  await page.close();
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  return {
    ratings,
    "median ms": sorted[CLICKS >> 1] ?? 0,
    "worst ms": Math.max(...sorted),
    "long tasks": longTasks.length,
  };
}

const host = await startHost();
const browser = await chromium.launch({
  executablePath: chromiumPath(),
  args: ["--disable-gpu", `--remote-debugging-port=${DEBUG_PORT}`],
});
try {
  const page = await browser.newPage();
  await page.goto(host.url);
  await page.locator(".card").first().waitFor();
  console.log(`Before the first list: ${host.requests.reduce((sum, { sentBytes }) => sum + sentBytes, 0)} bytes`);
  await page.close();

  console.table([await clickToList(browser, host.url, 20), await clickToList(browser, host.url, 2000)]);

  const onlyCategories = ["performance", "accessibility", "best-practices"];
  const report = (await lighthouse(host.url, { port: DEBUG_PORT, onlyCategories }))?.lhr;
  for (const { title, score, auditRefs } of Object.values(report?.categories ?? {})) {
    console.log(`Lighthouse mobile, ${title}: ${Math.round((score ?? 0) * 100)}`);
    for (const audit of auditRefs.filter(({ weight }) => weight > 0).map(({ id }) => report?.audits[id])) {
      if (audit && (audit.score ?? 1) < 1) console.log(`  ${audit.title} ${audit.displayValue ?? ""}`);
    }
  }
} finally {
  await browser.close();
  host.close();
}
