/** Compiles the crate for the browser, into `www/engine/wasm/NAME/`. */
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { run } from "./shell.ts";
import { WASM_TARGET, wasmToolchain } from "./toolchain.ts";

/** Each is the crate with the feature `wasm-NAME`. Every visitor fetches the importer and few run it, so it is made small. */
export const BUILDS = { engine: "3", importer: "s", packer: "3" };

const WASM_FEATURES = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];

function sourceHash(): string {
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((path) => !path.startsWith("bin"))
    .map((path) => join("src", path))
    .filter((path) => statSync(path).isFile());
  const hash = createHash("sha256");
  for (const path of [...sources.sort(), "Cargo.toml", "Cargo.lock", ".cargo/config.toml", "scripts/wasm.ts"]) {
    hash.update(path).update(readFileSync(path));
  }
  return hash.digest("hex");
}

export function buildWasm(): void {
  const hash = sourceHash();
  for (const [name, level] of Object.entries(BUILDS)) {
    const folder = `www/engine/wasm/${name}`;
    const stamp = `${folder}/source-hash`;
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) continue;
    rmSync(stamp, { force: true });

    const env = { CARGO_PROFILE_WASM_OPT_LEVEL: process.env.CARGO_PROFILE_WASM_OPT_LEVEL ?? level, ...wasmToolchain() };
    const pack = ["--target", "web", "--mode", "no-install", "--profile", "wasm", "--no-pack", "--no-opt"];
    run("cargo", ["fetch", "--target", WASM_TARGET], env);
    // Panic messages name source files, and would otherwise publish the builder's folders.
    const crates = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
    const remaps = readdirSync(crates).map((registry) => `--remap-path-prefix=${join(crates, registry)}=`);
    const config = `target.${WASM_TARGET}.rustflags=${JSON.stringify(remaps)}`;
    const cargo = ["--config", config, "--no-default-features", "--features", `wasm-${name}`];
    run("wasm-pack", ["build", ...pack, "--out-dir", folder, "--out-name", name, "--", ...cargo], env);

    const wasm = `${folder}/${name}_bg.wasm`;
    const features = WASM_FEATURES.map((feature) => `--enable-${feature}`);
    // Inlining would undo the split into small functions that lets a wasm engine optimise them early.
    const passes = [`-O${level}`, "--skip-pass=inlining-optimizing"];
    // Functions of one module are alike, so they compress better side by side.
    const finish = ["--reorder-functions-by-name", "--strip-debug", "--strip-producers"];
    run("wasm-opt", [...passes, ...finish, ...features, wasm, "-o", wasm], env);
    writeFileSync(stamp, hash);
  }
}
