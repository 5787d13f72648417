// Installs the npm packages when they are missing, out of date or broken. Plain JavaScript, as it runs before they exist.
import { execSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @param {string} path */
const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {});

function isInstalled() {
  const locked = Object.entries(readJson("package-lock.json").packages).filter(([path, it]) => path && !it.optional);
  if (!locked.every(([path, { version }]) => readJson(`${path}/package.json`).version === version)) return false;
  // Vite's native part is an optional package, which npm leaves out in silence under another Node or system.
  return spawnSync(process.execPath, ["--input-type=module", "--eval", 'import "vite"']).status === 0;
}

// The versions that Vite supports.
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  fail(`Building needs Node 22.12 or later, or Node 20 from 20.19. This is ${process.versions.node}.`);
}

if (!isInstalled()) {
  // The flags undo those that an outer npm hands down, and standard output is left to it.
  const flags = "--include=dev --include=optional --no-global --no-dry-run --ignore-scripts --no-audit --no-fund";
  execSync(`npm ci ${flags}`, { stdio: ["inherit", 2, 2] });
  if (!isInstalled())
    fail("The npm packages were installed, but Vite does not load. See why with: node -e \"import('vite')\"");
}
