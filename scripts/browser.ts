/** Finds the Chromium that tests and benchmarks drive. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { attempt, fail, output, run } from "./shell.ts";

function findChromium(): string | undefined {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const installed = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  return process.env.CHROMIUM ?? [...onPath, chromium.executablePath(), installed].find(existsSync);
}

function installFromDebian(): boolean {
  const packages = ["chromium", "fonts-dejavu-core", "fonts-liberation"];
  return (
    process.getuid?.() === 0 &&
    output("apt-get", ["--version"]) !== null &&
    attempt("apt-get", ["update", "-qq"]) &&
    attempt("apt-get", ["install", "-qqy", "--no-install-recommends", ...packages], {
      DEBIAN_FRONTEND: "noninteractive",
    })
  );
}

/** The browser's path, after installing it if there is none. */
export function chromiumPath(): string {
  if (!findChromium() && !installFromDebian()) run("playwright", ["install", "--no-shell", "chromium"]);
  return findChromium() ?? fail("No Chromium was found. Set CHROMIUM to the path of Chromium or Chrome.");
}
