/** `npx rectree`, beside the Rust command. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { BINARY } from "./command-line.ts";

const rows = Array.from({ length: 2000 }, (_, n) => `u${n % 97},i${(n * n) % 101},${((n * 7) % 21) - 10}`);
const FILES = {
  "jokes/ratings.csv": `who,joke,laughs\n${rows.join("\n")}\nu1,i1,good\n`,
  "jokes/items.csv": `id,title\n${Array.from({ length: 101 }, (_, n) => `i${n},Joke ${n}`).join("\n")}`,
  "jokes/LICENSE": "Ours.",
  "more.csv": "id,title,creator,Mood\ni4,,Ann,dry\nnew,A new one,Bob,\n",
  "best.txt": "i4\ni9\nunknown\n",
  "ml-1m/ratings.dat": "1::1::5::978300760\n2::1::3::978300760\n",
};
const PACK = "jokes --user-column who --rating-column=laughs --scale -10..10 --exact";

let cwd: string;
const read = (path) => readFileSync(join(cwd, path));
function write(path, text) {
  mkdirSync(dirname(join(cwd, path)), { recursive: true });
  writeFileSync(join(cwd, path), text);
}
function run([program, ...first], line) {
  const { status, stderr } = spawnSync(program, [...first, ...line.split(" ")], { cwd, encoding: "utf8" });
  return { status, stderr };
}
const npx = (line) => run([process.execPath, resolve("dist/command.js")], line);

beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), "rectree-"));
  for (const [path, text] of Object.entries(FILES)) write(path, text);
});
afterEach(() => rmSync(cwd, { recursive: true }));

test.each([
  `${PACK} --max-size 2kB --keep best.txt --noun gag --credit Us`,
  `${PACK} --items jokes/items.csv --items more.csv --field Mood --link-pattern /j/{id} --lists best.txt --license more.csv`,
  "ml-1m --exact --permitted",
])("pack %s gives the Rust command's file and report", (flags) => {
  const native = run([BINARY], `pack ${flags} -o out.rtree`);
  const bytes = read("out.rtree");
  write("out.rtree", "old");
  expect(npx(`pack ${flags} -o out.rtree`)).toEqual({ status: 0, stderr: native.stderr });
  expect(read("out.rtree").equals(bytes)).toBe(true);
});

test.each([
  ["pack jokes/ratings.csv -o old.rtree", 1, "--user-column"],
  ["pack ml-1m --exact -o old.rtree", 1, "give --permitted"],
  ["pack missing.csv -o old.rtree", 1, "missing.csv cannot be read"],
  ["pack old.rtree -o old.rtree", 1, "both an input and the output"],
  [`pack ${PACK} -o more.csv`, 1, "ends in .rtree"],
  [`pack ${PACK} -o nowhere/new.rtree`, 1, "no folder nowhere"],
  [`pack ${PACK} --max-size big -o old.rtree`, 2, "such as 2MB"],
  [`pack ${PACK} --positive-only -o old.rtree`, 2, "cannot be used with"],
  [`pack ${PACK} --nuon gag -o old.rtree`, 2, "--nuon"],
  [`pack ${PACK} --noun --plural gags -o old.rtree`, 2, "--noun"],
  [`pack ${PACK}`, 2, "-o"],
])("%s fails as the Rust command does, and changes nothing", (line, status, words) => {
  write("old.rtree", "old");
  for (const outcome of [npx(line), run([BINARY], line)]) {
    expect(outcome).toEqual({ status, stderr: expect.stringContaining(words) });
  }
  expect([String(read("old.rtree")), String(read("more.csv"))]).toEqual(["old", FILES["more.csv"]]);
});

test("site packs into a whole site, and renews it without losing the owner's files or data", () => {
  expect(npx(`site ${PACK} -o out/jokes`).status).toBe(0);
  const release = JSON.parse(String(read("out/jokes/release.json")));
  expect(release.filter((path) => !existsSync(join(cwd, "out/jokes", path)))).toEqual([]);
  npx(`pack ${PACK} -o jokes.rtree`);

  write("out/jokes/release.json", JSON.stringify([...release, "assets/old-1234.js", "../../best.txt"]));
  for (const path of ["assets/old-1234.js", "CNAME"]) write(`out/jokes/${path}`, "");
  expect(npx("site -o out/jokes").stderr).toContain("has data already");
  expect(npx("site out/jokes/default.rtree -o out/jokes").status).toBe(0);
  expect(read("out/jokes/default.rtree").equals(read("jokes.rtree"))).toBe(true);
  const left = ["out/jokes/assets/old-1234.js", "out/jokes/CNAME", "best.txt"].map((path) =>
    existsSync(join(cwd, path)),
  );
  expect(left).toEqual([false, true, true]);
});

test("site warns of the default films' terms, and writes nothing over other files or from bad data", () => {
  expect(npx("site -o films")).toEqual({ status: 0, stderr: expect.stringContaining("restrict commercial use") });
  expect(npx("site -o jokes").stderr).toContain("holds other files");
  expect(readdirSync(join(cwd, "jokes"))).toHaveLength(3);
  write("bad.rtree", "broken");
  expect([npx("site bad.rtree -o new").status, existsSync(join(cwd, "new"))]).toEqual([1, false]);
});
