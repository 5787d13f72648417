import type { JSX } from "preact";
import type { Progress } from "../../engine/types.ts";

export function Loading({ progress }: { progress: Progress | null }): JSX.Element {
  const text = progress?.stage === "build" ? "Growing the tree…" : "Fetching other people’s ratings…";
  return (
    <div class="loading">
      <p role="status">{text}</p>
      <progress aria-label="Loading" {...(progress?.total ? { value: progress.loaded / progress.total } : {})} />
      <p class="quiet">{Math.round((progress?.loaded ?? 0) / 1000)} kB</p>
    </div>
  );
}
