import { Profile } from "./profile.ts";
import { Shelf } from "./shelf.ts";

/** The profile that `localStorage` holds for `place`, following other tabs until `signal` ends that. */
export function storedProfile(place: string, signal?: AbortSignal): Profile {
  const profile = new Profile(new Shelf(place));
  addEventListener("storage", ({ key, newValue }) => profile.sync(key, newValue === null), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && profile.sync(null), { signal });
  // At the visitor's first change, of whatever kind, the browser is asked not to clear the ratings when short of room.
  const stop = profile.subscribe(() => {
    if (profile.state.undoLabel === null) return;
    navigator.storage?.persist?.().catch(() => {});
    stop();
  });
  return profile;
}
