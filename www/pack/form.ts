/** The settings form's fields, as `pack` takes them. */
import type { PackFiles, PackOptions } from "../engine/types.ts";

export const ROLES = { ratings: "Ratings", items: "Catalogue", links: "Links", licence: "Licence" };
export type Role = keyof typeof ROLES;

export interface Chosen {
  file: File;
  /** Null leaves it to the file's name and columns. */
  role: Role | null;
}

/** Throws a message for the owner where the roles do not add up. */
export function filesOf(chosen: Chosen[]): PackFiles {
  if (chosen.every(({ role }) => role === null)) return chosen.map(({ file }) => file);
  const files: Partial<Record<Role, File>> = {};
  for (const { file, role } of chosen) {
    if (role === null) throw new Error(`Say what ${file.name} is too, or remove it.`);
    if (files[role]) throw new Error(`Only one file can be the ${ROLES[role].toLowerCase()}.`);
    files[role] = file;
  }
  if (!files.ratings) throw new Error("Say which file holds the ratings.");
  return { ...files, ratings: files.ratings };
}

/** Throws a message for the owner where a field cannot be used. */
export function optionsOf(form: FormData): PackOptions {
  const text = (name: string) => String(form.get(name) ?? "").trim() || undefined;
  const number = (name: string, what: string) => {
    const value = text(name)?.replace(",", ".").replace("−", "-");
    if (value !== undefined && !Number.isFinite(Number(value))) throw new Error(`The ${what} must be a number.`);
    return value === undefined ? undefined : Number(value);
  };
  const [min, max] = [number("min", "lowest rating"), number("max", "highest rating")];
  if ((min === undefined) !== (max === undefined)) throw new Error("Give both the lowest and the highest rating.");
  const megabytes = number("megabytes", "largest size");
  if (megabytes !== undefined && (megabytes <= 0 || megabytes > 2000)) {
    throw new Error("The largest size must be above 0 MB, and at most 2000.");
  }
  const texts = (...names: string[]) => Object.fromEntries(names.map((name) => [name, text(name)]));
  return {
    ...texts("name", "noun", "plural", "credit", "currency", "linkPattern", "imagePattern"),
    fields: text("fields")?.match(/[^,\s][^,]*/g) ?? undefined,
    scale: min === undefined || max === undefined ? undefined : [min, max],
    maxSize: megabytes && Math.round(megabytes * 1e6),
    positiveOnly: form.has("positiveOnly"),
    exact: form.has("exact"),
    permitted: form.has("permitted"),
  };
}
