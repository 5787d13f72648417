/** Finds the browsers that tests and benchmarks drive, and installs those that are missing where it can. */
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { fail, run } from "./shell.ts";
import { apt, onPath } from "./toolchain.ts";

const FONTS = ["fonts-dejavu-core", "fonts-liberation"];

function findChromium(): string | undefined {
  const elsewhere = [chromium.executablePath(), "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"];
  return process.env.CHROMIUM ?? onPath("chromium") ?? elsewhere.find(existsSync);
}

export function chromiumPath(): string {
  if (!findChromium() && !apt("chromium", ...FONTS)) run("playwright", ["install", "--no-shell", "chromium"]);
  return findChromium() ?? fail("No Chromium was found. Set CHROMIUM to the path of Chromium or Chrome.");
}

export function firefoxPath(): string {
  const find = () => process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
  if (!find()) apt("firefox-esr", ...FONTS);
  return find() ?? fail("No Firefox was found. Install it, or set FIREFOX to its path.");
}

export function webKitDriverPath(): string {
  const packages = ["webkit2gtk-driver", "xvfb", "xauth"];
  const find = () => onPath("xvfb-run") && onPath("xauth") && onPath("WebKitWebDriver");
  if (!find()) apt(...packages, ...FONTS);
  return find() ?? fail(`WebKit is tested on Linux only. Install Debian's ${packages.join(", ")}, or their like.`);
}
