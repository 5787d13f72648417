import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Engine } from "../engine/types.ts";
import { placementsOf } from "../profile/placements.ts";
import type { Profile } from "../profile/profile.ts";

/**
 * The latest engine against whose catalogue the profile has been checked. Without one, the profile must not be shown or
 * changed. An engine is closed once another has taken its place.
 */
export function useSortedOut(
  engine: Engine | null,
  profile: Profile | null,
  fail: (error: unknown) => void,
): Engine | null {
  const [checked, setChecked] = useState<Engine | null>(null);
  useLayoutEffect(() => {
    if (!engine || !profile) return setChecked(null);
    let isCurrent = true;
    const placements = placementsOf(profile, engine);
    placements.settle().then(() => isCurrent && !placements.needsWholeData && setChecked(engine), fail);
    return () => {
      isCurrent = false;
    };
  }, [engine, profile, fail]);
  useEffect(() => () => checked?.close(), [checked]);
  return engine && checked;
}
