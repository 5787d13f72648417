/**
 * What WebKit still has after a restart. Under WebDriver it stores nothing at all, so here it runs as for any visitor, and
 * a script in the page does the rating and reports to the server.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { startHost } from "../../scripts/static-host.ts";

/** Reports what is stored and what the page warns of, once it has rated one more film. */
function reader() {
  const timer = setInterval(() => {
    const stars = document.querySelector(".question .scale");
    if (!stars) return;
    clearInterval(timer);
    const kept = Object.values(localStorage).filter((text) => text.includes("rating")).length;
    const warning = document.querySelector(".warning strong")?.textContent ?? "";
    stars.click();
    fetch(`report?${new URLSearchParams({ kept, warning })}`);
  }, 100);
}

function miniBrowser() {
  const roots = ["/usr/libexec", ...readdirSync("/usr/lib").map((name) => `/usr/lib/${name}`)];
  const paths = roots.flatMap((root) => ["4.1", "4.0"].map((version) => `${root}/webkit2gtk-${version}/MiniBrowser`));
  return paths.find(existsSync);
}

let home: string;
let site: Awaited<ReturnType<typeof startHost>>;

test.beforeEach(async () => {
  home = mkdtempSync(join(tmpdir(), "rectree-webkit-"));
  site = await startHost("dist/site", { plain: true });
  site.overrides.set("reader.js", `(${reader})()`);
  for (const page of ["index.html", "frame.html"]) {
    site.overrides.set(page, `${readFileSync(`dist/site/${page}`)}<script src="reader.js"></script>`);
  }
  site.overrides.set("host.html", `<script src="${site.url}widget.js"></script><rectree-widget></rectree-widget>`);
});
test.afterEach(() => {
  site.close();
  rmSync(home, { recursive: true, maxRetries: 5 });
});

/** Starts the browser at `url`, and quits once the page has reported. */
async function visit(url) {
  site.requests.length = 0;
  const env = { ...process.env, XDG_DATA_HOME: `${home}/data`, XDG_CACHE_HOME: `${home}/cache` };
  const browser = spawn("xvfb-run", ["-a", miniBrowser(), url], { env, detached: true, stdio: "ignore" });
  const report = () => site.requests.find(({ url }) => url.includes("/report?"));
  try {
    await expect.poll(report, { timeout: 50_000 }).toBeTruthy();
    // WebKit writes to the disk a moment after the page does.
    await setTimeout(3000);
  } finally {
    process.kill(-browser.pid);
    await once(browser, "exit");
  }
  return Object.fromEntries(new URL(report().url, site.origin).searchParams);
}

test("a widget of another origin on the same site forgets, and says so before the first rating", async () => {
  const host = await startHost();
  host.overrides.set("index.html", site.overrides.get("host.html"));
  const forgetful = { kept: "0", warning: "This browser forgets ratings given here when it quits." };
  expect([await visit(host.url), await visit(host.url)]).toEqual([forgetful, forgetful]);
  host.close();
});

test("the full page and a widget of its own origin remember, and warn of nothing", async () => {
  expect(await visit(site.url)).toEqual({ kept: "0", warning: "" });
  expect(await visit(`${site.url}host.html`)).toEqual({ kept: "1", warning: "" });
  expect(await visit(site.url)).toEqual({ kept: "2", warning: "" });
});
