/** Checks of the options that JavaScript acts on itself. Those of queries, imports and packs are checked in Rust. */
import { RecTreeError } from "./error.ts";
import type { DataLoadOptions, LoadOptions } from "./types.ts";

type Rule = [isRight: (value: unknown) => boolean, expected: string];

const isSource = (value: unknown) =>
  typeof value === "string" || value instanceof URL || value instanceof ArrayBuffer || ArrayBuffer.isView(value);
const CALLBACK: Rule = [(value) => typeof value === "function", "a function"];
const FLAG: Rule = [(value) => typeof value === "boolean", "true or false"];

const LOAD_RULES: Record<keyof LoadOptions, Rule> = {
  data: [isSource, "a URL, an ArrayBuffer or a Uint8Array"],
  algorithm: [(value) => typeof value === "string", "a name"],
  onProgress: CALLBACK,
  onEarly: CALLBACK,
  timeout: [(value) => typeof value === "number" && value > 0, "a number of milliseconds above 0"],
  prepareImports: FLAG,
  worker: FLAG,
};

/** The options that are set, which must be in a plain object. `undefined` and `null` count as left out. */
export function given<Options extends object>(options: Options | undefined, example: string): Partial<Options> {
  if (Object.prototype.toString.call(options ?? {}) !== "[object Object]") {
    throw new RecTreeError("bad-option", `the options must be an object, such as ${example}`);
  }
  const set = Object.entries(options ?? {}).filter(([, value]) => value !== undefined && value !== null);
  return Object.fromEntries(set) as Partial<Options>;
}

export function refuseUnknown(keys: string[], known: string[], noun: string): void {
  const unknown = keys.find((key) => !known.includes(key));
  if (unknown === undefined) return;
  throw new RecTreeError("bad-option", `there is no ${noun} "${unknown}"; the ${noun}s are ${known.join(", ")}`);
}

export function checkedLoadOptions(options: LoadOptions | undefined): DataLoadOptions {
  const set = given(options, '{ data: "books.rtree" }');
  refuseUnknown(Object.keys(set), Object.keys(LOAD_RULES), "option");
  for (const [name, value] of Object.entries(set)) {
    const [isRight, expected] = LOAD_RULES[name as keyof LoadOptions];
    if (!isRight(value)) throw new RecTreeError("bad-option", `the option "${name}" must be ${expected}`);
  }
  if (set.data === undefined)
    throw new RecTreeError("bad-option", 'rectree/core has no default films: give the option "data"');
  return { ...set, data: set.data };
}
