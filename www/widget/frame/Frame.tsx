import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Failure } from "../../app/components/Failure.tsx";
import { Loading } from "../../app/components/Loading.tsx";
import { Masthead } from "../../app/components/Masthead.tsx";
import { openProfile } from "../../app/session.ts";
import { useEngine } from "../../app/use-engine.ts";
import { useSortedOut } from "../../app/use-sorted-out.ts";
import { capital } from "../../app/words.ts";
import { messageOf, RecTreeError } from "../../engine/error.ts";
import type { Profile } from "../../profile/profile.ts";
import { type Options, optionsOf } from "../options.ts";
import { report, useAttributes, useHomeLinks } from "./host.ts";
import { applyTheme } from "./theme.ts";
import { Widget } from "./Widget.tsx";

function useOptions(genres?: string[]): Options {
  const query = useAttributes();
  const options = useMemo(() => optionsOf(query, genres ?? []), [query, genres]);
  useLayoutEffect(() => applyTheme(options), [options]);
  return options;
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
export function Refusal(): JSX.Element {
  const message = `data must be a file on ${location.origin}`;
  useOptions();
  useLayoutEffect(() => report({ rectree: "error", code: "bad-option", message }), [message]);
  return <Misconfigured problem={message} />;
}

export function Frame({ data }: { data: URL }): JSX.Element {
  const { engine, progress, error, fail, retry } = useEngine(data);
  const options = useOptions(engine?.info.genres);
  const [profile, setProfile] = useState<Profile | null>(null);
  const isReady = useSortedOut(engine, profile, fail);

  useLayoutEffect(() => {
    const code = error instanceof RecTreeError ? error.code : "crashed";
    if (engine) report({ rectree: "ready", genres: engine.info.genres });
    else if (error) report({ rectree: "error", code, message: messageOf(error) });
    else return;
    // Reading the profile takes longer the more it holds, so it waits until the report has left.
    setTimeout(() => setProfile((opened) => opened ?? openProfile(data)));
  }, [engine, error, data]);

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
  return <Widget engine={engine} profile={profile} options={options} fail={fail} />;
}
