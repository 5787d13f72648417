/** What every component shares: the engine, the profile, and what the visitor can do to it. */
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Engine, Info, ItemName } from "../engine/types.ts";
import { type Amendment, amend, type Edits, type Subject } from "../profile/edits.ts";
import type { Entry } from "../profile/entry.ts";
import { type History, historyOf } from "../profile/history.ts";
import { type Placements, placementsOf } from "../profile/placements.ts";
import type { Profile, ProfileState } from "../profile/profile.ts";
import { storedProfile } from "../profile/tabs.ts";
import { type Words, wordsFor } from "./words.ts";

export interface Notice {
  text: string;
  canUndo?: boolean;
}

export interface Session extends ProfileState {
  engine: Engine;
  info: Info;
  words: Words;
  profile: Profile;
  placements: Placements;
  history: History;
  entryOf(item: ItemName): Entry | undefined;
  subjectOf(item: ItemName): Subject;
  /** Changes entries as one step, and says so with an offer to undo it. */
  change(label: string, subjects: Subject[], amendment: Amendment): void;
  /** The same for edits that may bring new entries. It resolves once those count. */
  apply(label: string, edits: Edits): Promise<void>;
  /** Takes back the last step, and says which it was. */
  undo(): void;
  notify(notice: Notice | null): void;
  /** Gives up on the engine, and shows why. */
  fail(error: unknown): void;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("this component needs a SessionContext");
  return session;
}

/** The stored profile that goes with a data file, following other tabs. */
export function openProfile(data: URL): Profile {
  return storedProfile(data.pathname);
}

export function useNewSession(engine: Engine, profile: Profile, host: Pick<Session, "notify" | "fail">): Session {
  const { notify, fail } = host;
  const placements = placementsOf(profile, engine);
  const [, setRenders] = useState(0);
  useLayoutEffect(() => {
    // An import in another tab arrives as thousands of events, which should cost one render.
    let timer: number | undefined;
    let isOpen = true;
    const render = () =>
      placements.settle().then(
        () => setRenders((renders) => renders + 1),
        (error) => isOpen && fail(error),
      );
    // The visitor may have rated something since a new engine checked the profile.
    void render();
    const unsubscribe = profile.subscribe(() => {
      clearTimeout(timer);
      timer = window.setTimeout(render);
    });
    return () => {
      isOpen = false;
      unsubscribe();
    };
  }, [placements]);

  const { state } = profile;
  return useMemo(() => {
    const { info } = engine;
    return {
      ...state,
      engine,
      info,
      profile,
      placements,
      notify,
      fail,
      words: wordsFor(info),
      history: historyOf(state.entries.values(), placements),
      entryOf: (item) => placements.entryOf(item),
      subjectOf: (item) => placements.subjectOf(item),
      change(label, subjects, amendment) {
        const edits = subjects.map((subject) => amend(subject, amendment));
        if (profile.change(label, edits) > 0) notify({ text: label, canUndo: true });
        for (const subject of subjects) placements.note(subject);
      },
      undo() {
        const { undoLabel } = profile.state;
        profile.undo();
        notify({ text: undoLabel ? `Undone: ${undoLabel}` : "Nothing to undo" });
      },
      async apply(label, edits) {
        const canUndo = profile.change(label, edits) > 0;
        const text = profile.state.problem ? "This could not be stored, and lasts only while this page is open" : label;
        await placements.settle().then(() => notify({ text, canUndo }), fail);
      },
    };
  }, [placements, placements.revision, state, notify, fail]);
}
