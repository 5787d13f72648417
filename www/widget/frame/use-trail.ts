import { useLayoutEffect, useState } from "preact/hooks";
import { type Step, Trail } from "../../profile/trail.ts";

/** The stored trail that goes with a data file, following other tabs. */
export function trailFor(data: URL): Trail {
  const trail = new Trail(data.pathname);
  addEventListener("storage", ({ key }) => trail.sync(key));
  addEventListener("pageshow", () => trail.sync(null));
  // The visitor may leave before the data has loaded, and a phone may discard a hidden tab without a word.
  addEventListener("pagehide", () => trail.open());
  addEventListener("visibilitychange", () => document.hidden && trail.open());
  return trail;
}

export function useSteps(trail: Trail): Step[] {
  const [steps, setSteps] = useState(trail.steps);
  useLayoutEffect(() => {
    trail.onChange = () => setSteps(trail.steps);
    trail.onChange();
  }, [trail]);
  return steps;
}
