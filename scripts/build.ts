/** Writes the static site to `dist/site/` and the npm package's files beside it. */
import { rmSync, writeFileSync } from "node:fs";
import { build as vite } from "vite";
import { bundle, SITE, siteFiles } from "./bundle.ts";
import { buildPackage } from "./package.ts";
import { buildWasm } from "./wasm.ts";

export async function build(): Promise<void> {
  buildWasm();
  rmSync("dist", { recursive: true, force: true });
  await buildSite();
  await buildPackage();
  console.error("Built dist/site/ and the npm package in dist/.");
}

async function buildSite(): Promise<void> {
  await vite({ logLevel: "warn" });
  // What the service worker keeps for use offline.
  writeFileSync(`${SITE}/release.json`, JSON.stringify(siteFiles()));
  const entry = "www/offline/service-worker.ts";
  await bundle({
    outDir: SITE,
    lib: { entry, name: "offline", formats: ["iife"], fileName: () => "service-worker.js" },
  });
}
