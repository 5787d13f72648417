/** Writes the npm package's modules and types to `dist/`, once the site is built. */
import { chmodSync, writeFileSync } from "node:fs";
import { bundle, siteFiles } from "./bundle.ts";
import { run } from "./shell.ts";

/** Modules that the build writes itself, by how the source imports them. */
const WRITTEN = {
  "./assets.ts": "./assets.js",
  "./default-data.ts": "./default-data.js",
  "./fresh-host.js": "./fresh-host.js",
};

/** Bundles `www/SOURCE.ts` into `dist/NAME.js`, but for the imports in `apart`, which become other files of `dist/`. */
function writeModule(source: string, name: string, apart = {}, postBanner?: string): Promise<unknown> {
  const paths = { ...WRITTEN, ...apart };
  return bundle({
    outDir: "dist",
    minify: false,
    lib: { entry: `www/${source}.ts`, formats: ["es"], fileName: name },
    rolldownOptions: {
      external: [/^node:/, ...Object.keys(paths)],
      makeAbsoluteExternalsRelative: false,
      output: { codeSplitting: false, paths, postBanner },
    },
  });
}

export async function buildPackage(): Promise<void> {
  // The package uses the site's wasm and data, so that it holds one copy of each. Bundlers follow these URLs.
  const wasm = (name: string) => siteFiles().find((path) => path.includes(`/${name}_bg`) && path.endsWith(".wasm"));
  const assets = Object.entries({
    engineWasm: wasm("engine"),
    importerWasm: wasm("importer"),
    packerWasm: wasm("packer"),
  });
  const located = ([name, path]: unknown[]) => `export const ${name} = new URL("./site/${path}", import.meta.url);\n`;
  writeFileSync("dist/assets.js", assets.map(located).join(""));
  writeFileSync("dist/default-data.js", located(["defaultData", "default.rtree"]));

  for (const platform of ["browser", "node"]) {
    await writeModule(`engine/${platform}`, `${platform}-core`);
    await writeModule("engine/with-films", platform, { "./browser.ts": `./${platform}-core.js` });
  }
  for (const name of ["node-importer-worker", "node-packer-worker"]) await writeModule(`engine/${name}`, name);
  // The first list waits for this worker, and one in CommonJS starts without Node's loader of modules.
  await bundle({
    outDir: "dist",
    minify: false,
    lib: { entry: "www/engine/node-worker.ts", formats: ["cjs"], fileName: () => "node-worker.cjs" },
    rolldownOptions: { external: [/^node:/] },
  });
  await writeModule("profile/store", "profile");
  await writeModule("command/main", "command", { "../engine/node.ts": "./node-core.js" }, "#!/usr/bin/env node");
  chmodSync("dist/command.js", 0o755);
  await bundle({
    outDir: "dist",
    minify: false,
    lib: { entry: "www/engine/host.ts", formats: ["iife"], name: "host", fileName: () => "fresh-host.js" },
    rolldownOptions: { output: { postBanner: "export function freshHost() {", postFooter: "return host;\n}" } },
  });
  run("tsc", ["-p", "www/engine"]);
}
