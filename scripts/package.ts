/** Writes the npm package's modules and types to `dist/`, once the site is built. */
import { writeFileSync } from "node:fs";
import { bundle, siteFiles } from "./bundle.ts";
import { run } from "./shell.ts";

export async function buildPackage(): Promise<void> {
  // The package uses the site's wasm and data, so that it holds one copy of each. Bundlers follow these URLs.
  const wasm = (name: string) => siteFiles().find((path) => path.includes(`/${name}_bg`) && path.endsWith(".wasm"));
  const assets = Object.entries({
    engineWasm: wasm("engine"),
    importerWasm: wasm("importer"),
    packerWasm: wasm("packer"),
    defaultData: "default.rtree",
  });
  const lines = assets.map(([name, path]) => `export const ${name} = new URL("./site/${path}", import.meta.url);\n`);
  writeFileSync("dist/assets.js", lines.join(""));

  for (const name of ["browser", "node", "node-worker", "node-importer-worker", "node-packer-worker"]) {
    await bundle({
      outDir: "dist",
      minify: false,
      lib: { entry: `www/engine/${name}.ts`, formats: ["es"], fileName: name },
      rolldownOptions: {
        external: [/^node:/, "./assets.ts", "./fresh-host.js"],
        makeAbsoluteExternalsRelative: false,
        output: { codeSplitting: false, paths: { "./assets.ts": "./assets.js" } },
      },
    });
  }
  await bundle({
    outDir: "dist",
    minify: false,
    lib: { entry: "www/engine/host.ts", formats: ["iife"], name: "host", fileName: () => "fresh-host.js" },
    rolldownOptions: { output: { postBanner: "export function freshHost() {", postFooter: "return host;\n}" } },
  });
  run("tsc", ["-p", "www/engine"]);
}
