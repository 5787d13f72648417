import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Failure } from "../app/components/Failure.tsx";
import { Loading } from "../app/components/Loading.tsx";
import { fetchImportTools } from "../app/import-tools.ts";
import { type Memory, MemoryContext } from "../app/memory.ts";
import type { Route } from "../app/route.ts";
import { Site } from "../app/Site.tsx";
import { useEngine } from "../app/use-engine.ts";
import { useSortedOut } from "../app/use-sorted-out.ts";
import type { Packed } from "../engine/types.ts";
import { Profile } from "../profile/profile.ts";
import { Shelf } from "../profile/shelf.ts";
import { Download } from "./Report.tsx";

/** A profile that lasts as long as the trial, so that no visitor's stored one is read or written. */
function passingProfile(): Profile {
  const items: Record<string, string> = Object.create({
    getItem: (key: string) => items[key] ?? null,
    setItem: (key: string, text: string) => Reflect.set(items, key, text),
    removeItem: (key: string) => delete items[key],
  });
  return new Profile(new Shelf("trial", () => items as unknown as Storage));
}

/** The visitor's page, on the file that has just been packed. */
export function Trial({ packed, route, onBack }: { packed: Packed; route: Route; onBack(): void }): JSX.Element {
  const profile = useMemo(passingProfile, []);
  const memory = useMemo<Memory>(() => new Map(), []);
  const { engine: latest, progress, error, fail, retry } = useEngine(packed.bytes);
  const engine = useSortedOut(latest, profile, fail);
  useEffect(() => void (engine && fetchImportTools(engine)), [engine]);
  return (
    <>
      <aside class="trial" aria-label="Trial">
        <p>
          Trying <b>{packed.info.name}.rtree</b>. Nothing that you do here is stored.
        </p>
        <div class="buttons">
          <button type="button" class="button" onClick={onBack}>
            Back to the report
          </button>
          <Download packed={packed} />
        </div>
      </aside>
      {engine && !error ? (
        <MemoryContext.Provider value={memory}>
          <Site engine={engine} profile={profile} route={route} fail={fail} />
        </MemoryContext.Provider>
      ) : (
        <main>
          {error ? <Failure error={error} profile={profile} onRetry={retry} /> : <Loading progress={progress} />}
        </main>
      )}
    </>
  );
}
