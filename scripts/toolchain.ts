/** Finds the tools that build the wasm, and installs those that are missing into `.tools/`. */
import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { attempt, type Env, fail, output, run } from "./shell.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";
const WASM_PACK = "0.14.0";
const CONDA_RUST = "1.96.0";

export function toolFolder(): string {
  if (!existsSync(".tools")) mkdirSync(".tools");
  // Several checkouts may share one folder through a link, and conda writes its prefix into what it installs.
  return realpathSync(".tools");
}

/** Installs from conda-forge into a folder of `.tools/`, and says whether it could. */
export function conda(folder: string, ...packages: string[]): boolean {
  return (
    output("micromamba", ["--version"]) !== null &&
    attempt("micromamba", ["create", "-qy", "-p", join(toolFolder(), folder), "-c", "conda-forge", ...packages])
  );
}

/** Installs Debian's packages, where that needs no password, and says whether it could. */
export function apt(...packages: string[]): boolean {
  return (
    process.getuid?.() === 0 &&
    output("apt-get", ["--version"]) !== null &&
    attempt("apt-get", ["update", "-qq"]) &&
    attempt("apt-get", ["install", "-qqy", "--no-install-recommends", ...packages], {
      DEBIAN_FRONTEND: "noninteractive",
    })
  );
}

export function onPath(command: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, process.platform === "win32" ? `${command}.exe` : command))
    .find(existsSync);
}

export function requireRust(): void {
  if (output("cargo", ["--version"]) === null) fail("Rust is missing. Install it with rustup, then try again.");
}

/** The environment in which `cargo`, `wasm-pack` and `wasm-opt` build for the browser. */
export function wasmToolchain(): Env {
  const tools = toolFolder();
  const fromConda = process.platform === "win32" ? "Library/bin" : "bin";
  const bins = ["bin", `rust/${fromConda}`, `wasm-pack/${fromConda}`].map((folder) => join(tools, folder));
  const env = {
    PATH: [...bins, resolve("node_modules/.bin"), process.env.PATH].join(delimiter),
    // This may be another compiler than plain `cargo` uses, and the two would keep rebuilding each other's work.
    CARGO_TARGET_DIR: resolve(process.env.CARGO_TARGET_DIR ?? "target", "web"),
  };

  const compile = (name: string, version: string): void =>
    run("cargo", ["install", name, "--debug", "--locked", "--force", "--version", version, "--root", tools], {
      CARGO_PROFILE_DEV_DEBUG: "0",
    });

  requireRust();

  if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], env) ?? "")) {
    const giveUpSoon = { RUSTUP_DOWNLOAD_TIMEOUT: "15", RUSTUP_MAX_RETRIES: "0" };
    const installed =
      attempt("rustup", ["target", "add", WASM_TARGET], giveUpSoon) ||
      conda("rust", `rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`);
    if (!installed) fail(`Rust's ${WASM_TARGET} target is missing, and neither rustup nor micromamba could add it.`);
  }

  if (output("wasm-pack", ["--version"], env) !== `wasm-pack ${WASM_PACK}`) {
    if (!conda("wasm-pack", `wasm-pack=${WASM_PACK}`)) compile("wasm-pack", WASM_PACK);
  }

  const bindgen = lockedVersion("wasm-bindgen");
  if (output("wasm-bindgen", ["--version"], env) !== `wasm-bindgen ${bindgen}`) compile("wasm-bindgen-cli", bindgen);

  return env;
}

function lockedVersion(crate: string): string {
  const entry = new RegExp(`name = "${crate}"\\s+version = "(.+)"`).exec(readFileSync("Cargo.lock", "utf8"));
  return entry?.[1] ?? fail(`Cargo.lock does not list ${crate}.`);
}
