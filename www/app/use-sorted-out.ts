import { useLayoutEffect, useState } from "preact/hooks";
import type { Engine } from "../engine/types.ts";
import { placementsOf } from "../profile/placements.ts";
import type { Profile } from "../profile/profile.ts";

/** Whether the profile has been checked against the engine's catalogue. Until then it must not be shown or changed. */
export function useSortedOut(engine: Engine | null, profile: Profile | null, fail: (error: unknown) => void): boolean {
  const [checked, setChecked] = useState<Engine | null>(null);
  useLayoutEffect(() => {
    if (engine && profile)
      placementsOf(profile, engine)
        .settle()
        .then(() => setChecked(engine), fail);
  }, [engine, profile, fail]);
  return engine !== null && checked === engine;
}
