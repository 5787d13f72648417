/** The commands behind `npm start`, `npm test` and the rest. Each sets up what it needs. */
import { preview } from "vite";
import { chromiumPath, firefoxPath, webKitDriverPath } from "./browser.ts";
import { build } from "./build.ts";
import { lint } from "./lint.ts";
import { fail, run } from "./shell.ts";
import { chosenData, newestData } from "./site-data.ts";
import { requireRust } from "./toolchain.ts";

const COMMANDS: Record<string, () => void | Promise<void>> = {
  build: () => build(newestData()),

  // What `npm pack` makes must not depend on whether `npm run data` has been run.
  package: () => build(chosenData()),

  async start() {
    await build(newestData());
    const port = process.env.PORT;
    const server = await preview(port ? { preview: { port: Number(port) } } : {});
    server.printUrls();
  },

  async examples() {
    await build();
    // In a process of its own, as it imports the package that has only now been built.
    run("tsx", ["examples/serve.ts"]);
  },

  async test() {
    // This also builds the command line, which the other tests compare with and pack their data by.
    run("cargo", ["test"]);
    await build();
    run("vitest", ["run"]);
    run("playwright", ["test"], { CHROMIUM: chromiumPath() });
  },

  async delivery() {
    await build();
    const browsers = { CHROMIUM: chromiumPath(), FIREFOX: firefoxPath(), WEBKIT_DRIVER: webKitDriverPath() };
    run("playwright", ["test", "--config", "tests/delivery", ...process.argv.slice(3)], browsers);
  },

  lint,

  async bench() {
    await build();
    run("tsx", ["benches/page.ts"], { CHROMIUM: chromiumPath() });
  },
};

const command = COMMANDS[process.argv[2] ?? ""] ?? fail(`Give one of: ${Object.keys(COMMANDS).join(", ")}.`);
requireRust();
await command();
