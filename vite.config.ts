import { readdirSync } from "node:fs";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative URLs, so that the site works under any path.
  base: "./",
  appType: "mpa",
  publicDir: "www/public",
  build: {
    outDir: "dist/site",
    target: ["chrome105", "firefox114", "safari16.4"],
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: readdirSync(".").filter((name) => name.endsWith(".html")),
      output: {
        // The data keeps its name, so that an owner can replace it without a rebuild.
        assetFileNames: ({ names }) =>
          names[0]?.endsWith(".rtree") ? "[name][extname]" : "assets/[name]-[hash][extname]",
      },
    },
  },
});
