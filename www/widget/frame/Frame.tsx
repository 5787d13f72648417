import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Failure } from "../../app/components/Failure.tsx";
import { Loading } from "../../app/components/Loading.tsx";
import { Masthead } from "../../app/components/Masthead.tsx";
import { tabMemory } from "../../app/memory.ts";
import { openProfile } from "../../app/session.ts";
import { useEngine } from "../../app/use-engine.ts";
import { useSortedOut } from "../../app/use-sorted-out.ts";
import { capital } from "../../app/words.ts";
import { messageOf, RecTreeError } from "../../engine/error.ts";
import type { Engine } from "../../engine/types.ts";
import type { Profile } from "../../profile/profile.ts";
import type { Trail } from "../../profile/trail.ts";
import { idProblem } from "../items.ts";
import { type Options, optionsOf } from "../options.ts";
import type { Verdict } from "../protocol.ts";
import { type Host, report, useHomeLinks } from "./host.ts";
import { applyTheme } from "./theme.ts";
import { Widget } from "./Widget.tsx";

function useOptions({ query }: Host, genres?: string[], verdict?: Verdict): Options {
  const options = useMemo(() => optionsOf(query, genres ?? [], verdict), [query, genres, verdict]);
  useLayoutEffect(() => applyTheme(options), [options]);
  return options;
}

/** Whether the latest `item` can be an id. It rests on the catalogue alone. */
function useVerdict(engine: Engine | null, { query }: Host): Verdict | undefined {
  const [verdict, setVerdict] = useState<Verdict>();
  const { item } = optionsOf(query, []);
  useLayoutEffect(() => {
    let isLatest = true;
    const give = (problem: string | null) => isLatest && setVerdict({ item, problem });
    if (engine) idProblem(engine, item).then(give, () => give(null));
    return () => {
      isLatest = false;
    };
  }, [engine, item]);
  return verdict;
}

function Bare({ children }: { children: ComponentChildren }): JSX.Element {
  useHomeLinks(() => {});
  return (
    <>
      <Masthead />
      <div class="view bare">{children}</div>
    </>
  );
}

function Misconfigured({ problem }: { problem: string }): JSX.Element {
  return (
    <Bare>
      <div class="failure" role="alert">
        <h1>This widget is set up wrongly</h1>
        <p class="lede">The site’s owner can put it right. Your ratings are not affected.</p>
        <p class="quiet">{capital(problem)}</p>
      </div>
    </Bare>
  );
}

/** In place of the frame, when it is told to load data from elsewhere. */
export function Refusal({ host }: { host: Host }): JSX.Element {
  const message = `data must be a file on ${location.origin}`;
  useOptions(host);
  useLayoutEffect(() => report({ rectree: "error", code: "bad-option", message }), [message]);
  return <Misconfigured problem={message} />;
}

export function Frame({ data, host, trail }: { data: URL; host: Host; trail: Trail }): JSX.Element {
  const { engine, progress, error, fail, retry } = useEngine(data);
  const verdict = useVerdict(engine, host);
  const options = useOptions(host, engine?.info.genres, verdict);
  const [profile, setProfile] = useState<Profile | null>(null);
  const isReady = useSortedOut(engine, profile, fail);

  useLayoutEffect(() => {
    const code = error instanceof RecTreeError ? error.code : "crashed";
    if (engine && verdict) report({ rectree: "ready", genres: engine.info.genres, verdict });
    else if (error) report({ rectree: "error", code, message: messageOf(error) });
    else return;
    // The compact layout uses no typeface until a sheet is opened, and a request then would tell of that.
    document.fonts.forEach((face) => void face.load().catch(() => {}));
    // Reading the profile takes longer the more it holds, so it waits until the report has left.
    setTimeout(() => {
      trail.open();
      setProfile((opened) => opened ?? openProfile(data));
    });
  }, [engine, verdict, error, data, trail]);
  const memory = useMemo(() => engine && profile && tabMemory(data, engine.info), [data, engine, profile]);
  // What is remembered may be what the engine failed on.
  useLayoutEffect(() => void (error && memory?.clear()), [error, memory]);

  if (profile && error) {
    return (
      <Bare>
        <Failure error={error} profile={profile} onRetry={retry} />
      </Bare>
    );
  }
  if (!profile || !engine || !isReady) {
    return (
      <Bare>
        <Loading progress={progress} />
      </Bare>
    );
  }
  if (options.problem) return <Misconfigured problem={options.problem} />;
  return <Widget {...{ engine, profile, trail, memory, options, fail }} page={host.page} />;
}
