/** What `import-tools.ts` fetches once the page is idle. */
import type { Engine } from "../../engine/types.ts";
import { planMatches, sourceOf } from "../../profile/imports.ts";
import type { Profile } from "../../profile/profile.ts";

export { Importer } from "./Importer.tsx";

/** Lets the rows that earlier imports kept count, where this catalogue has their items. */
export async function matchKept(engine: Engine, profile: Profile): Promise<void> {
  const kept = [...profile.state.entries.values()].filter((entry) => entry.missingFrom !== undefined);
  if (kept.length === 0) return;
  const { rows } = await engine.matchRows(kept.map((entry) => sourceOf(entry, engine.info)));
  profile.maintain(planMatches(kept, rows, profile.state.entries, engine.info));
}
