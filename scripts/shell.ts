// Unlike Node's own, it can start the `.cmd` shims that npm makes on Windows.
import spawn from "cross-spawn";

export type Env = NodeJS.ProcessEnv;

/** Runs a command in view of the user, and says whether it succeeded. */
export function attempt(command: string, args: string[], env: Env = {}): boolean {
  console.error(`> ${command} ${args.join(" ")}`);
  return spawn.sync(command, args, { stdio: "inherit", env: { ...process.env, ...env } }).status === 0;
}

export function run(command: string, args: string[], env: Env = {}): void {
  if (!attempt(command, args, env)) fail(`${command} failed.`);
}

/** What a command prints, or null if it is missing or fails. */
export function output(command: string, args: string[], env: Env = {}): string | null {
  const result = spawn.sync(command, args, { encoding: "utf8", maxBuffer: 1e8, env: { ...process.env, ...env } });
  return result.status === 0 ? result.stdout.trim() : null;
}

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}
