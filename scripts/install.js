// Installs the npm packages when they are missing or out of date. Plain JavaScript, as it runs before they exist.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const lock = readFileSync("package-lock.json", "utf8");
const installed = "node_modules/.installed-lock";

if (!existsSync(installed) || readFileSync(installed, "utf8") !== lock) {
  execSync("npm ci --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
  writeFileSync(installed, lock);
}
