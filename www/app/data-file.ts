import { defaultData } from "../engine/default-data.ts";

/** The data file that the address's `data` parameter names, or the default. Null if it is not on this origin. */
export function dataFile(): URL | null {
  const name = new URLSearchParams(location.search).get("data");
  if (!name) return defaultData;
  try {
    const url = new URL(name, location.href);
    return url.href.startsWith(`${location.origin}/`) ? url : null;
  } catch {
    return null;
  }
}
