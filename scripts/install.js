// Installs the npm packages when they are missing or out of date. Plain JavaScript, as it runs before they exist.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Node 20.19 or later is needed, and this is ${process.versions.node}.`);
  process.exit(1);
}

const lock = readFileSync("package-lock.json", "utf8");
const installed = "node_modules/.installed-lock";
// As the `prepare` step of `npm install`, this runs just after npm has put the packages in place.
const justInstalled = /^(install|ci)$/.test(process.env.npm_command ?? "") && existsSync("node_modules/tsx");

if (!existsSync(installed) || readFileSync(installed, "utf8") !== lock) {
  // The flags undo those that an outer npm hands down, and standard output is left to it.
  const flags = "--include=dev --no-global --no-dry-run --ignore-scripts --no-audit --no-fund";
  if (!justInstalled) execSync(`npm ci ${flags}`, { stdio: ["inherit", 2, 2] });
  writeFileSync(installed, lock);
}
