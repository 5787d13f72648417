/** The licences of everything that is compiled into the site and the npm package, as one text. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, output } from "./shell.ts";
import { WASM_TARGET } from "./toolchain.ts";
import { BUILDS } from "./wasm.ts";

/** The npm packages that leave code in a bundle. */
const BUNDLED = ["preact"];
const NOTICE = /^(licen[cs]e|copying|copyright|notice)/i;

interface Part {
  name: string;
  version: string;
  license: string | null;
  authors?: string[];
  folder: string;
}

interface Metadata {
  packages: (Omit<Part, "folder"> & { id: string; manifest_path: string; targets: { kind: string[] }[] })[];
  resolve: { root: string; nodes: { id: string; deps: { pkg: string; dep_kinds: { kind: string | null }[] }[] }[] };
}

/** The crates in the wasm builds: not macros, nor what only tests or build scripts use. */
function crates(): Part[] {
  const features = [
    "--no-default-features",
    "--features",
    Object.keys(BUILDS)
      .map((name) => `wasm-${name}`)
      .join(","),
  ];
  const json = output("cargo", ["metadata", "--format-version", "1", "--filter-platform", WASM_TARGET, ...features]);
  const { packages, resolve }: Metadata = JSON.parse(json ?? fail("cargo metadata failed."));
  const macros = packages.filter(({ targets }) => targets.some(({ kind }) => kind.includes("proc-macro")));
  const used = new Set([resolve.root]);
  // A set's loop also visits what is added during it.
  for (const id of used) {
    for (const { pkg, dep_kinds } of resolve.nodes.find((node) => node.id === id)?.deps ?? []) {
      if (dep_kinds.some(({ kind }) => kind === null) && !macros.some((macro) => macro.id === pkg)) used.add(pkg);
    }
  }
  used.delete(resolve.root);
  return packages.filter(({ id }) => used.has(id)).map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function npmPackage(name: string): Part {
  const folder = join("node_modules", name);
  return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder };
}

const read = (path: string): string => readFileSync(path, "utf8").replaceAll("\r", "").trim();

function textOf({ name, license, authors = [], folder }: Part): string {
  const files = readdirSync(folder).filter((file) => NOTICE.test(file) && statSync(join(folder, file)).isFile());
  // Where either licence may be chosen, the short one is.
  const isSpare = (file: string) => /apache/i.test(file) && files.some((other) => /mit/i.test(other));
  const texts = files.filter((file) => !isSpare(file)).map((file) => read(join(folder, file)));
  if (texts.length > 0) return texts.join("\n\n");
  return license ? `Copyright ${authors.join(", ") || `the authors of ${name}`}.` : fail(`${name} states no licence.`);
}

export function notices(): string {
  const sections = new Map([
    [read("LICENSE-MIT"), ["RecTree, which you may instead use under the Apache License 2.0, below"]],
    [read("LICENSE-APACHE"), ["RecTree, and Rust's standard library (copyright the Rust Project Developers)"]],
  ]);
  for (const part of [...BUNDLED.map(npmPackage), ...crates()]) {
    const text = textOf(part);
    sections.set(text, [...(sections.get(text) ?? []), `${part.name} ${part.version} (${part.license})`]);
  }
  const preface = `The licences of RecTree's software, and of the libraries that are compiled into it.
The typefaces' licence is in fonts-licence.txt. The data has terms of its own, which the page shows under About.`;
  const rule = "=".repeat(80);
  return `${[preface, ...[...sections].map(([text, names]) => [rule, ...names, rule, "", text].join("\n"))].join("\n\n")}\n`;
}
