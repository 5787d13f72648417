import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Failure } from "../../app/components/Failure.tsx";
import { Loading } from "../../app/components/Loading.tsx";
import { Masthead } from "../../app/components/Masthead.tsx";
import { RestContext } from "../../app/components/Whole.tsx";
import { kindOf, tabMemory } from "../../app/memory.ts";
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

/** Whether the latest `item` can be an id. It rests on the catalogue alone, and needs the whole of it. */
function useVerdict(engine: Engine | null, { query }: Host): Verdict | undefined {
  const [verdict, setVerdict] = useState<Verdict>();
  const { item } = optionsOf(query, []);
  useLayoutEffect(() => {
    let isLatest = true;
    const give = (problem: string | null) =>
      isLatest && setVerdict((last) => (last?.item === item && last.problem === problem ? last : { item, problem }));
    if (engine && !(engine.isEarly && item)) idProblem(engine, item).then(give, () => give(null));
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
  const loading = useEngine(data, { takesEarly: true });
  const { engine: latest, progress, rest, fail, retry } = loading;
  // A later engine on the same kind of data is no news to the host.
  const kind = latest && kindOf(latest.info);
  const genres = useMemo(() => latest?.info.genres, [kind]);
  const verdict = useVerdict(latest, host);
  const error = loading.error ?? (verdict ? null : rest.error);
  const options = useOptions(host, genres, verdict);
  const [profile, setProfile] = useState<Profile | null>(null);
  const engine = useSortedOut(latest, profile, fail);

  useLayoutEffect(() => {
    const code = error instanceof RecTreeError ? error.code : "crashed";
    if (genres && verdict) report({ rectree: "ready", genres, verdict });
    else if (error) report({ rectree: "error", code, message: messageOf(error) });
    else return;
    // The compact layout uses no typeface until a sheet is opened, and a request then would tell of that.
    document.fonts.forEach((face) => void face.load().catch(() => {}));
    // Reading the profile takes longer the more it holds, so it waits until the report has left.
    setTimeout(() => {
      trail.open();
      setProfile((opened) => opened ?? openProfile(data));
    });
  }, [genres, verdict, error, data, trail]);
  const memory = useMemo(() => (kind && profile ? tabMemory(data, kind) : null), [data, kind, profile]);
  // What is remembered may be what the engine failed on.
  useLayoutEffect(() => void (error && memory?.clear()), [error, memory]);

  const fault = error ?? (engine ? null : rest.error);
  if (profile && fault) {
    return (
      <Bare>
        <Failure error={fault} profile={profile} onRetry={retry} />
      </Bare>
    );
  }
  if (!profile || !engine) {
    return (
      <Bare>
        <Loading progress={progress} />
      </Bare>
    );
  }
  if (options.problem) return <Misconfigured problem={options.problem} />;
  return (
    <RestContext.Provider value={rest}>
      <Widget key={kindOf(engine.info)} {...{ engine, profile, trail, memory, options, fail }} page={host.page} />
    </RestContext.Provider>
  );
}
