/** What the site's and the package's builds share. */
import { readdirSync } from "node:fs";
import { type InlineConfig, build as vite } from "vite";

export const SITE = "dist/site";

export function bundle(options: InlineConfig["build"]): Promise<unknown> {
  const build = { target: "es2022", emptyOutDir: false, ...options };
  return vite({ configFile: false, publicDir: false, logLevel: "warn", build });
}

export function siteFiles(): string[] {
  const paths = readdirSync(SITE, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
  return paths.filter((path) => path.includes(".")).sort();
}
