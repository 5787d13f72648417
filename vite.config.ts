import { readdirSync } from "node:fs";
import { defineConfig } from "vite";

export const target = ["chrome105", "firefox114", "safari16.4"];

/** The data keeps its name, so that an owner can replace it without a rebuild. */
export function assetFileNames({ names }: { names: string[] }): string {
  return names[0]?.endsWith(".rtree") ? "[name][extname]" : "assets/[name]-[hash][extname]";
}

export default defineConfig({
  // Relative URLs, so that the site works under any path.
  base: "./",
  appType: "mpa",
  publicDir: "www/public",
  build: {
    outDir: "dist/site",
    target,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: readdirSync(".").filter((name) => name.endsWith(".html")),
      output: { assetFileNames },
    },
  },
});
