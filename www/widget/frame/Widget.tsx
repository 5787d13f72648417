import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { AskingContext, NOTHING_ASKED } from "../../app/ask/asked.ts";
import { useAsking } from "../../app/ask/use-asking.ts";
import { forgetsOnQuitting } from "../../app/browser.ts";
import { EntryList } from "../../app/components/EntryList.tsx";
import { Icon } from "../../app/components/Icon.tsx";
import { ItemDialog } from "../../app/components/ItemDialog.tsx";
import { Masthead } from "../../app/components/Masthead.tsx";
import { Questions } from "../../app/components/Questions.tsx";
import { Search, type SearchRequest } from "../../app/components/Search.tsx";
import { StorageWarning } from "../../app/components/StorageWarning.tsx";
import { Toast } from "../../app/components/Toast.tsx";
import { Warning } from "../../app/components/Warning.tsx";
import { Whole } from "../../app/components/Whole.tsx";
import { YourData } from "../../app/components/YourData.tsx";
import { type Memory, useKeptIn } from "../../app/memory.ts";
import { OwnerContext } from "../../app/owner.ts";
import { linkedItem, OpenItem } from "../../app/route.ts";
import { type Notice, SessionContext, useNewSession } from "../../app/session.ts";
import { Shelves } from "../../app/views/Shelves.tsx";
import type { Engine } from "../../engine/types.ts";
import { carry } from "../../profile/carry.ts";
import type { Profile } from "../../profile/profile.ts";
import type { Trail } from "../../profile/trail.ts";
import type { Options } from "../options.ts";
import { Compact } from "./Compact.tsx";
import { useHomeLinks } from "./host.ts";
import { OneItem } from "./OneItem.tsx";
import { HAS_IMAGES, IMAGE_NOTICE, useOwner } from "./owner.ts";
import { Picks } from "./Picks.tsx";
import { Remembered } from "./Remembered.tsx";
import { useSteps } from "./use-trail.ts";

interface Props {
  engine: Engine;
  profile: Profile;
  trail: Trail;
  memory: Memory | null;
  options: Options;
  /** The host page's address. */
  page?: string;
  fail(error: unknown): void;
}

/** The full page, with the same data. */
function fullPage(fragment = ""): URL {
  const page = new URL(`index.html${fragment}`, location.href);
  const data = new URLSearchParams(location.search).get("data");
  if (data) page.searchParams.set("data", data);
  return page;
}

export function Widget({ engine, profile, trail, memory, options, page, fail }: Props): JSX.Element {
  const [notice, notify] = useState<Notice | null>(null);
  const [sought, seek] = useState<SearchRequest | null>(null);
  const [aside, setAside] = useState<"profile" | "shelves" | null>(null);
  const steps = useSteps(trail);
  const owner = useOwner(options, page);
  const [opened, setOpened] = useState(linkedItem);
  const session = useNewSession(engine, profile, { notify, fail });
  const { info, words } = session;
  // Widgets that are narrowed to other genres have requests of their own.
  const [asked, setAsked] = useKeptIn(memory, `widget request ${options.genres}`, NOTHING_ASKED);
  const asking = useAsking(asked, (next) => {
    setAsked(next);
    setOpened(null);
    setAside(null);
  });
  useHomeLinks(() => setAside(null));

  function carryOver(): void {
    if (carry(fullPage(), () => profile.state.entries.values())) return;
    setAside("profile");
    notify({ text: "The full page cannot be reached from here. Save a backup, and restore it there." });
  }

  function erase(): void {
    trail.erase();
    setAsked(NOTHING_ASKED);
  }

  const { isCompact } = options;
  const picks = (
    <OwnerContext.Provider value={owner}>
      {isCompact ? (
        <Compact options={options} steps={steps} />
      ) : (
        <Picks options={options} steps={steps} asked={asked} onAsked={setAsked} onShelves={() => setAside("shelves")} />
      )}
    </OwnerContext.Provider>
  );
  const showsTrail = isCompact || steps.length > 0;
  const toggle = (look: string, label: string) => (
    <button type="button" class={look} onClick={() => setAside(aside ? null : "profile")}>
      {aside ? "Back" : label}
    </button>
  );
  const keep = (
    <button type="button" class="button primary" onClick={carryOver}>
      Open it
    </button>
  );
  const toast = <Toast notice={notice} />;
  return (
    <SessionContext.Provider value={session}>
      <OpenItem.Provider value={setOpened}>
        {/* The view of one item and the compact row have no place for a request. */}
        <AskingContext.Provider value={options.item || isCompact ? null : asking}>
          {isCompact ? (
            <h1 class="hidden">Recommendations</h1>
          ) : (
            <>
              <Masthead>
                <h1 class="hidden">Recommendations</h1>
                <Search request={sought} />
                {toggle("button", `My ${words.rating}s`)}
              </Masthead>
              <StorageWarning />
              {forgetsOnQuitting() && session.problem !== "refused" && (
                <Warning title={`This browser forgets ${words.rating}s given here when it quits.`} action={keep}>
                  The full page keeps them.
                </Warning>
              )}
            </>
          )}
          {aside === "profile" ? (
            <div key="profile" class={showsTrail ? "view profile with-trail" : "view profile"}>
              {showsTrail && <Remembered trail={trail} steps={steps} />}
              <YourData onErase={erase} />
              <EntryList />
              <p class="quiet">
                {info.credit}{" "}
                <a href={fullPage("#/about").href} target="_blank" rel="noreferrer">
                  Privacy and licence
                </a>
              </p>
            </div>
          ) : aside === "shelves" ? (
            <div key="shelves" class="view shelved">
              <Shelves genres={options.genres} />
            </div>
          ) : isCompact ? (
            picks
          ) : options.item ? (
            <div key={`item ${options.item}`} class="view one-item">
              <Whole>
                <OneItem id={options.item} title={options.itemTitle} otherwise={picks} />
              </Whole>
            </div>
          ) : (
            <div key="flow" class="view flow">
              <Questions count={6} />
              {picks}
            </div>
          )}
          <footer class={[isCompact && "brief", HAS_IMAGES && "pictured"].filter(Boolean).join(" ")}>
            <p>
              {HAS_IMAGES
                ? IMAGE_NOTICE
                : isCompact
                  ? "Picked in your browser."
                  : `Your ${words.rating}s are not sent anywhere.`}
            </p>
            {isCompact ? (
              toggle("tool", "What it remembers")
            ) : (
              <button type="button" class="tool" onClick={carryOver}>
                Take my {words.rating}s to the full page <Icon name="out" />
              </button>
            )}
          </footer>
          {opened === null ? (
            toast
          ) : (
            <ItemDialog
              id={opened}
              page={fullPage()}
              onClose={() => setOpened(null)}
              onSearch={isCompact ? undefined : seek}
            >
              {toast}
            </ItemDialog>
          )}
        </AskingContext.Provider>
      </OpenItem.Provider>
    </SessionContext.Provider>
  );
}
