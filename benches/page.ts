/** The page as it arrives: the time and the bytes to the first list, and Lighthouse. `DATA` names another data file. */
import { chromium } from "@playwright/test";
import lighthouse from "lighthouse";
import { chromiumPath } from "../scripts/browser.ts";
import { startHost } from "../scripts/static-host.ts";

const DEBUG_PORT = Number(process.env.DEBUG_PORT ?? 9333);

/** Lighthouse's: 1.6 Mbit/s, and 150 ms there and back. */
const SLOW_PHONE = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 };

const host = await startHost("dist/site", { data: process.env.DATA });
const browser = await chromium.launch({
  executablePath: chromiumPath(),
  args: ["--disable-gpu", `--remote-debugging-port=${DEBUG_PORT}`],
});
try {
  const page = await browser.newPage();
  const devtools = await page.context().newCDPSession(page);
  let received = 0;
  devtools.on("Network.dataReceived", ({ encodedDataLength }) => {
    received += encodedDataLength;
  });
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", SLOW_PHONE);
  const start = performance.now();
  const note = (what: string) => console.log(`${what}: ${Math.round(performance.now() - start)} ms, ${received} bytes`);
  await page.goto(host.url, { waitUntil: "commit" });
  await page.waitForFunction(() => document.querySelector(".card"));
  note("The first list");
  await page.getByRole("searchbox").fill("a");
  await page.waitForFunction(() => document.querySelector(".results .row"), null, { timeout: 0 });
  note("The first search, which needs the whole file");
  await page.close();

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
