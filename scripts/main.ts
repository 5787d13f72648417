/** The commands behind `npm start`, `npm test` and the rest. Each sets up what it needs. */
import { preview } from "vite";
import { chromiumPath } from "./browser.ts";
import { build } from "./build.ts";
import { fail, run } from "./shell.ts";
import { WASM_TARGET, wasmToolchain } from "./toolchain.ts";
import { buildWasm } from "./wasm.ts";

const COMMANDS: Record<string, () => void | Promise<void>> = {
  build,

  async start() {
    await build();
    const port = process.env.PORT;
    const server = await preview(port ? { preview: { port: Number(port) } } : {});
    server.printUrls();
  },

  async test() {
    // This also builds the command line, which the other tests compare with and pack their data by.
    run("cargo", ["test"]);
    await build();
    run("vitest", ["run"]);
    run("playwright", ["test"], { CHROMIUM: chromiumPath() });
  },

  lint() {
    run("cargo", ["fmt", "--check"]);
    run("biome", ["ci", "--error-on-warnings"]);
    run("cargo", ["clippy", "--all-targets", "--", "-D", "warnings"]);
    const env = wasmToolchain();
    for (const feature of ["wasm-engine", "wasm-files"]) {
      const target = ["--lib", "--target", WASM_TARGET, "--no-default-features", "--features", feature];
      run("cargo", ["clippy", ...target, "--", "-D", "warnings"], env);
    }
    // The engine's types come from the binding.
    buildWasm();
    run("tsc", []);
    run("tsc", ["-p", "www/offline"]);
  },

  async bench() {
    await build();
    run("tsx", ["benches/page.ts"], { CHROMIUM: chromiumPath() });
  },
};

const command = COMMANDS[process.argv[2] ?? ""] ?? fail(`Give one of: ${Object.keys(COMMANDS).join(", ")}.`);
await command();
