/** Writes the static site to `dist/site/` and the npm package's files beside it. */
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { build as vite } from "vite";
import { assetFileNames, target } from "../vite.config.ts";
import { bundle, SITE, siteFiles } from "./bundle.ts";
import { notices } from "./notices.ts";
import { buildPackage } from "./package.ts";
import { placeData } from "./site-data.ts";
import { buildWasm } from "./wasm.ts";

/** `data` is a file to take the place of the embedded films. */
export async function build(data?: string): Promise<void> {
  buildWasm();
  rmSync("dist", { recursive: true, force: true });
  await buildSite();
  placeData(SITE, data);
  await buildPackage();
  copyFileSync("www/widget/types.ts", "dist/widget.d.ts");
  console.error("Built dist/site/ and the npm package in dist/.");
}

async function buildSite(): Promise<void> {
  await vite({ logLevel: "warn" });
  await classicScript("www/widget/loader.ts", "widget.js");
  await stripEngine();
  // What the service worker keeps for use offline. Only owners need the packing page and its wasm.
  const forVisitors = siteFiles().filter((path) => !/\bpack/.test(path));
  writeFileSync(`${SITE}/release.json`, JSON.stringify(forVisitors));
  writeFileSync(`${SITE}/licences.txt`, notices());
  await classicScript("www/offline/service-worker.ts", "service-worker.js");
}

/** Apart from the pages, whose shared chunks would otherwise be split for its sake. It names the same wasm file. */
function stripEngine(): Promise<unknown> {
  const input = { "strip-engine": "www/widget/strip/lists.ts", "strip-frame": "www/widget/strip/frame.ts" };
  const output = { entryFileNames: "[name].js", assetFileNames };
  const rolldownOptions = { input, output, preserveEntrySignatures: "exports-only" as const };
  const options = {
    outDir: SITE,
    emptyOutDir: false,
    assetsInlineLimit: 0,
    modulePreload: false,
    target,
    rolldownOptions,
  };
  return vite({ configFile: false, publicDir: false, logLevel: "warn", base: "./", build: options });
}

function classicScript(entry: string, fileName: string): Promise<unknown> {
  return bundle({ outDir: SITE, lib: { entry, name: "rectree", formats: ["iife"], fileName: () => fileName } });
}
