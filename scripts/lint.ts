/** Every formatter, linter and type checker. All of them run, and the failures are listed at the end. */
import { join } from "node:path";
import { attempt, type Env, fail, output, run } from "./shell.ts";
import { apt, conda, onPath, toolFolder, WASM_TARGET, wasmToolchain } from "./toolchain.ts";
import { buildWasm } from "./wasm.ts";

const PYTHON_TOOLS = ["mypy==2.5.0", "ruff==0.17.8"];
const PYTHON_SOURCES = ["benches"];
const ACTIONLINT = "1.7.12";
const DENY = ["--", "-D", "warnings"];

/** A Python that has the tools. */
function pythonPath(): string {
  const folder = join(toolFolder(), "python");
  const python = join(folder, process.platform === "win32" ? "Scripts" : "bin", "python");
  const installed = output(python, ["-m", "pip", "freeze"])?.split(/\s+/);
  if (!installed) {
    const create = () => attempt("python3", ["-m", "venv", "--clear", folder]);
    if (!create() && !(apt("python3-venv") && create())) fail("Python 3 with venv is missing. Install it first.");
  }
  if (!PYTHON_TOOLS.every((tool) => installed?.includes(tool))) {
    run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", ...PYTHON_TOOLS]);
  }
  return python;
}

function actionlintPath(): string {
  const path = onPath("actionlint") ?? join(toolFolder(), "actionlint/bin/actionlint");
  if (output(path, ["-version"]) !== null || conda("actionlint", `actionlint=${ACTIONLINT}`)) return path;
  return fail("actionlint is missing. Put it on PATH, or install micromamba, by which it can be fetched.");
}

export function lint(): void {
  const failed: string[] = [];
  function check(command: string, args: string[], env?: Env): void {
    if (!attempt(command, args, env)) failed.push(`${command} ${args.join(" ")}`);
  }

  const python = pythonPath();
  check(python, ["-m", "ruff", "check", ...PYTHON_SOURCES]);
  check(python, ["-m", "ruff", "format", "--check", ...PYTHON_SOURCES]);
  // The benchmarks install the packages that they compare with only when they are run.
  const loose = ["--ignore-missing-imports", "--explicit-package-bases", "--cache-dir", "target/mypy"];
  check(python, ["-m", "mypy", "--strict", ...loose, ...PYTHON_SOURCES]);
  check(actionlintPath(), []);
  check("biome", ["ci", "--error-on-warnings"]);

  const fuzz = ["--manifest-path", "fuzz/Cargo.toml"];
  check("cargo", ["fmt", "--check"]);
  check("cargo", ["fmt", ...fuzz, "--check"]);
  check("cargo", ["clippy", "--all-targets", ...DENY]);
  check("cargo", ["doc", "--no-deps"], { RUSTDOCFLAGS: "-D warnings" });
  // Clippy links nothing, so naming any library spares it the compiling of libFuzzer.
  check("cargo", ["clippy", ...fuzz, "--target-dir", "target/fuzz", ...DENY], { CUSTOM_LIBFUZZER_PATH: "./libnone.a" });
  const env = wasmToolchain();
  for (const feature of ["wasm-engine", "wasm-importer", "wasm-packer"]) {
    const target = ["--lib", "--target", WASM_TARGET, "--no-default-features", "--features", feature];
    check("cargo", ["clippy", ...target, ...DENY], env);
  }

  // The engine's types come from the binding.
  buildWasm();
  check("tsc", []);
  check("tsc", ["-p", "www/offline"]);
  if (failed.length > 0) fail(`These checks failed:\n${failed.join("\n")}`);
}
