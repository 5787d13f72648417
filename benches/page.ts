/** The page as it arrives: the bytes before the first list, and Lighthouse. */
import { chromium } from "@playwright/test";
import lighthouse from "lighthouse";
import { chromiumPath } from "../scripts/browser.ts";
import { startHost } from "../scripts/static-host.ts";

const DEBUG_PORT = Number(process.env.DEBUG_PORT ?? 9333);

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
