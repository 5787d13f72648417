import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Entry } from "../profile/entry.ts";
import type { Profile } from "../profile/profile.ts";
import { Carried } from "./components/Carried.tsx";
import { Failure } from "./components/Failure.tsx";
import { Hero } from "./components/Hero.tsx";
import { InstallWarning } from "./components/InstallWarning.tsx";
import { Loading } from "./components/Loading.tsx";
import { Masthead } from "./components/Masthead.tsx";
import { RestContext } from "./components/Whole.tsx";
import { kindOf, MemoryContext, tabMemory } from "./memory.ts";
import { useRoute } from "./route.ts";
import { Site } from "./Site.tsx";
import type { Started } from "./start-engine.ts";
import { useEngine } from "./use-engine.ts";
import { useSortedOut } from "./use-sorted-out.ts";

/** How long after the engine starts the page counts as idle. */
const SETTLE_MS = 1000;

interface Props {
  data: URL;
  profile: Profile;
  /** The entries of the widget that opened this page, if one did. */
  carried: Promise<Entry[]> | null;
  /** Called for every visitor alike, when work that can wait may start. */
  onSettled(started: Started): void;
}

export function App({ data, profile, carried, onSettled }: Props): JSX.Element {
  const loading = useEngine(data, { takesEarly: true });
  const { engine: latest, isOnCopy, progress, rest, fail, retry } = loading;
  const engine = useSortedOut(latest, profile, fail);
  const error = loading.error ?? (engine ? null : rest.error);
  const route = useRoute();
  useEffect(() => {
    if (!latest || latest.isEarly) return;
    const timer = setTimeout(onSettled, SETTLE_MS, { engine: latest, isOnCopy });
    return () => clearTimeout(timer);
  }, [latest, isOnCopy, onSettled]);
  const kind = engine && kindOf(engine.info);
  const memory = useMemo(() => (kind ? tabMemory(data, kind) : null), [data, kind]);
  // What is remembered may be what the engine failed on.
  useEffect(() => void (error && memory?.clear()), [error, memory]);

  if (engine && !error) {
    return (
      <MemoryContext.Provider value={memory}>
        <RestContext.Provider value={rest}>
          <Site key={kind} engine={engine} profile={profile} route={route} page={new URL(location.href)} fail={fail}>
            {carried && <Carried entries={carried} />}
            <InstallWarning key={route.view} />
          </Site>
        </RestContext.Provider>
      </MemoryContext.Provider>
    );
  }
  return (
    <>
      <Masthead />
      <main>
        {error ? (
          <Failure error={error} profile={profile} onRetry={retry} />
        ) : (
          <>
            {route.view === "" && <Hero />}
            <Loading progress={progress} />
          </>
        )}
      </main>
    </>
  );
}
