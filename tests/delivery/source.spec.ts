/** Installs from source. They share the checkout's tools and compiled dependencies, and compile the crate afresh. */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { wasmToolchain } from "../../scripts/toolchain.ts";
import { expectListInNode, Project } from "./project.ts";

const CARGO_TARGET_DIR = resolve(process.env.CARGO_TARGET_DIR ?? "target");

test.describe.configure({ timeout: 1_200_000 });

let repository: Project;
let project: Project;

// A repository of the files as they are now, whether or not they are committed or on a branch.
test.beforeAll(() => {
  repository = new Project();
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const path of String(listed).split("\0").filter(existsSync)) cpSync(path, join(repository.path, path));
  const settings = ["user.name=test", "user.email=test@example.org", "commit.gpgsign=false"].flatMap((is) => [
    "-c",
    is,
  ]);
  repository.run("git", ["init"]);
  repository.run("git", ["add", "."]);
  repository.run("git", [...settings, "commit", "-m", "Snapshot"]);
});
test.afterAll(() => repository.remove());
test.beforeEach(() => {
  project = new Project();
});
test.afterEach(() => project.remove());

function expectCommandLineFrom(source) {
  const quickly = ["--debug", "--config", "profile.dev.package.rectree.opt-level=0"];
  project.run("cargo", ["install", ...source, "--locked", ...quickly, "--root", "."], { env: { CARGO_TARGET_DIR } });
  project.write({ "ratings.csv": "user,item,rating\nme,2571,5\nme,597,1.5\n" });
  const rectree = (...args) => project.run(join(project.path, "bin/rectree"), args);
  const list = rectree("recommend", "--ratings", "ratings.csv", "-n", "5", "--format", "csv").trim().split("\n");
  expect(list.slice(1)).toEqual(Array(5).fill(expect.stringMatching(/^me,\d,[\w-]+,\d\.\d.*,personal,/)));
  expect(list[1]).toContain(",personal,The Matrix");
}

test("npm installs it from a git URL", () => {
  project.install(`git+${pathToFileURL(repository.path)}`, { PATH: wasmToolchain().PATH, CARGO_TARGET_DIR });
  expectListInNode(project);
  expect(readdirSync(join(project.path, "node_modules/rectree/dist/site"))).toContain("widget.js");
  expect(project.run("npx", ["--no", "rectree", "help", "pack"])).toContain("--max-size");
});

test("cargo installs it from a git URL", () => {
  expectCommandLineFrom(["--git", String(pathToFileURL(repository.path)), "rectree"]);
});

test("cargo installs it from the output of cargo package", () => {
  repository.run("cargo", ["package", "--no-verify", "--target-dir", project.path]);
  const crate = readdirSync(join(project.path, "package")).find((name) => name.endsWith(".crate"));
  // With -m the files are new, so that cargo cannot take an earlier build for theirs.
  project.run("tar", ["-xmzf", `package/${crate}`]);
  const folder = crate.replace(/\.crate$/, "");
  const licences = ["LICENSE.md", "LICENSE-MIT", "LICENSE-APACHE", "data/LICENSE.txt"];
  expect(licences.filter((path) => !existsSync(join(project.path, folder, path)))).toEqual([]);
  expectCommandLineFrom(["--path", folder]);
});
