import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** As `cargo test` or `cargo build` leaves it. */
export const BINARY = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/rectree");

/** Runs the command line in a folder that holds `files`, and gives its output or what `read` finds in the folder. */
export function rectree(args, files, read?) {
  const cwd = mkdtempSync(join(tmpdir(), "rectree-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    const output = execFileSync(BINARY, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });
    return read ? read(cwd) : output;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
