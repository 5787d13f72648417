/** Folders outside the checkout, in which the tests do what a user would. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** A user's shell has none of the settings that npm hands to its scripts. */
const SHELL = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_registry)/.test(name)),
);

export class Project {
  path = realpathSync(mkdtempSync(join(tmpdir(), "rectree-delivery-")));

  write(files) {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(this.path, name), text);
  }

  run(command, args, { env = {}, timeout = 1_200_000 } = {}) {
    const options = { cwd: this.path, env: { ...SHELL, ...env }, timeout, maxBuffer: 1e8 };
    try {
      return execFileSync(command, args, { ...options, encoding: "utf8", stdio: "pipe" });
    } catch (error) {
      throw new Error(`${error.message}\n${error.stdout}`);
    }
  }

  install(source, env = {}) {
    this.write({ "package.json": '{ "private": true, "type": "module" }' });
    this.run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", source], { env });
  }

  remove() {
    rmSync(this.path, { recursive: true });
  }
}

const HISTORY = "Name,Year,Rating\nThe Matrix,1999,5\nPretty Woman,1990,1.5\n";

/** The main job, through both wasm builds. It never closes its engine. */
export const job = (from) => `
  import { load } from "${from}";
  async function job() {
    const engine = await load();
    const { ratings } = await engine.importRatings(new TextEncoder().encode(${JSON.stringify(HISTORY)}), { outOf: 5 });
    const list = await engine.recommend(ratings, { count: 5 });
    return JSON.stringify(list.map(({ basis, because }) => [basis, because[0]?.title]));
  }
`;

export function expectList(output) {
  const list = JSON.parse(output);
  expect(list.map(([basis]) => basis)).toEqual(Array(5).fill("personal"));
  // A film that has little in common with it is given no reason.
  const reasons = list.flatMap(([, reason]) => reason ?? []);
  expect(reasons.length).toBeGreaterThanOrEqual(3);
  expect(new Set(reasons)).toEqual(new Set(["The Matrix"]));
}

/** It fails too if Node does not exit by itself. */
export function expectListInNode(project) {
  project.write({ "job.js": `${job("rectree")} console.log(await job());` });
  expectList(project.run(process.execPath, ["job.js"], { timeout: 60_000 }));
}
