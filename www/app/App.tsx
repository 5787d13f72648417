import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Engine } from "../engine/types.ts";
import type { Profile } from "../profile/profile.ts";
import { Failure } from "./components/Failure.tsx";
import { Hero } from "./components/Hero.tsx";
import { Loading } from "./components/Loading.tsx";
import { Masthead } from "./components/Masthead.tsx";
import { useRoute } from "./route.ts";
import { Site } from "./Site.tsx";
import { useEngine } from "./use-engine.ts";
import { useSortedOut } from "./use-sorted-out.ts";

/** How long after the engine starts the page counts as idle. */
const SETTLE_MS = 1000;

interface Props {
  data: URL;
  profile: Profile;
  /** Called for every visitor alike, when work that can wait may start. */
  onSettled(engine: Engine): void;
}

export function App({ data, profile, onSettled }: Props): JSX.Element {
  const { engine, progress, error, fail, retry } = useEngine(data);
  const isReady = useSortedOut(engine, profile, fail);
  const route = useRoute();
  useEffect(() => {
    if (engine) setTimeout(onSettled, SETTLE_MS, engine);
  }, [engine, onSettled]);

  if (engine && isReady && !error) return <Site engine={engine} profile={profile} route={route} fail={fail} />;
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
