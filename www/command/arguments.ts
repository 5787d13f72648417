/** Reading a command line, by the Rust command's own table of flags. */
import { parseArgs } from "node:util";
import { PACK_FLAGS } from "./generated.ts";

export type Flag = (typeof PACK_FLAGS)[number];

/** The command was given wrongly, as opposed to given bad data. */
export class UsageError extends Error {}

export interface Arguments {
  positionals: string[];
  /** Each flag that was given, with its values. A switch has none. */
  flags: Map<Flag, string[]>;
}

function flagNamed(written: string): Flag {
  const spellings = ({ name, aliases, short }: Flag) => [...[name, ...aliases].map((it) => `--${it}`), `-${short}`];
  const flag = PACK_FLAGS.find((flag) => spellings(flag).includes(written));
  if (!flag) throw new UsageError(`there is no option ${written}`);
  return flag;
}

export function readArguments(args: string[]): Arguments {
  const options = Object.fromEntries(
    PACK_FLAGS.flatMap(({ name, aliases, short, kind }) => {
      const type = kind === "switch" ? ("boolean" as const) : ("string" as const);
      return [name, ...aliases].map((each) => [each, short ? { type, short } : { type }]);
    }),
  );
  // Not strict, as that refuses a value such as -10..10.
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const flags: Arguments["flags"] = new Map();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { rawName, value, inlineValue } = token;
    const flag = flagNamed(rawName);
    const hasValue = value !== undefined && (inlineValue || !value.startsWith("--"));
    if (hasValue === (flag.kind === "switch")) {
      throw new UsageError(`${rawName} ${hasValue ? "takes no" : "needs a"} value`);
    }
    if (flags.has(flag) && flag.kind !== "list") throw new UsageError(`${rawName} is given twice`);
    flags.set(flag, [...(flags.get(flag) ?? []), ...(value === undefined ? [] : [value])]);
  }
  for (const flag of flags.keys()) {
    const rival = [...flags.keys()].find(({ name }) => (flag.conflicts as string[]).includes(name));
    if (rival) throw new UsageError(`--${flag.name} cannot be used with --${rival.name}`);
  }
  return { positionals, flags };
}

/** Takes a flag out of the arguments, and gives its values. */
export function take({ flags }: Arguments, name: string): string[] | undefined {
  const flag = flagNamed(`--${name}`);
  const values = flags.get(flag);
  flags.delete(flag);
  return values;
}
