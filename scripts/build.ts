/** Writes the static site to `dist/site/` and the npm package's files beside it. */
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { type InlineConfig, build as vite } from "vite";
import { run } from "./shell.ts";
import { buildWasm } from "./wasm.ts";

const SITE = "dist/site";

export async function build(): Promise<void> {
  buildWasm();
  rmSync("dist", { recursive: true, force: true });
  await buildSite();
  await buildPackage();
  console.error("Built dist/site/ and the npm package in dist/.");
}

function bundle(options: InlineConfig["build"]): Promise<unknown> {
  const build = { target: "es2022", emptyOutDir: false, ...options };
  return vite({ configFile: false, publicDir: false, logLevel: "warn", build });
}

function siteFiles(): string[] {
  const paths = readdirSync(SITE, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
  return paths.filter((path) => path.includes(".")).sort();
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

async function buildPackage(): Promise<void> {
  // The package uses the site's wasm and data, so that it holds one copy of each. Bundlers follow these URLs.
  const wasm = siteFiles().find((path) => /engine_bg.*\.wasm$/.test(path));
  const assets = Object.entries({ engineWasm: wasm, defaultData: "default.rtree" });
  const lines = assets.map(([name, path]) => `export const ${name} = new URL("./site/${path}", import.meta.url);\n`);
  writeFileSync("dist/assets.js", lines.join(""));

  for (const name of ["browser", "node", "node-worker"]) {
    await bundle({
      outDir: "dist",
      minify: false,
      lib: { entry: `www/engine/${name}.ts`, formats: ["es"], fileName: name },
      rolldownOptions: {
        external: [/^node:/, "./assets.ts"],
        makeAbsoluteExternalsRelative: false,
        output: { paths: { "./assets.ts": "./assets.js" } },
      },
    });
  }
  run("tsc", ["-p", "www/engine"]);
}
