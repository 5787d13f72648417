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
import { YourData } from "../../app/components/YourData.tsx";
import { linkedItem, OpenItem } from "../../app/route.ts";
import { type Notice, SessionContext, useNewSession } from "../../app/session.ts";
import type { Engine } from "../../engine/types.ts";
import { carry } from "../../profile/carry.ts";
import type { Profile } from "../../profile/profile.ts";
import type { Options } from "../options.ts";
import { useHomeLinks } from "./host.ts";
import { OneItem } from "./OneItem.tsx";
import { Picks } from "./Picks.tsx";

interface Props {
  engine: Engine;
  profile: Profile;
  options: Options;
  fail(error: unknown): void;
}

/** The full page, with the same data. */
function fullPage(fragment = ""): URL {
  const page = new URL(`index.html${fragment}`, location.href);
  const data = new URLSearchParams(location.search).get("data");
  if (data) page.searchParams.set("data", data);
  return page;
}

export function Widget({ engine, profile, options, fail }: Props): JSX.Element {
  const [notice, notify] = useState<Notice | null>(null);
  const [sought, seek] = useState<SearchRequest | null>(null);
  const [managing, setManaging] = useState(false);
  const [opened, setOpened] = useState(linkedItem);
  const session = useNewSession(engine, profile, { notify, fail });
  const { info, words } = session;
  const [asked, setAsked] = useState(NOTHING_ASKED);
  const asking = useAsking(asked, (next) => {
    setAsked(next);
    setOpened(null);
    setManaging(false);
  });
  useHomeLinks(() => setManaging(false));

  function carryOver(): void {
    if (carry(fullPage(), () => profile.state.entries.values())) return;
    setManaging(true);
    notify({ text: "The full page cannot be reached from here. Save a backup, and restore it there." });
  }

  const picks = <Picks count={options.count} genres={options.genres} asked={asked} onAsked={setAsked} />;
  const keep = (
    <button type="button" class="button primary" onClick={carryOver}>
      Open it
    </button>
  );
  const toast = <Toast notice={notice} />;
  return (
    <SessionContext.Provider value={session}>
      <OpenItem.Provider value={setOpened}>
        {/* The view of one item has no list, and must not change its length by what the visitor asks. */}
        <AskingContext.Provider value={options.item ? null : asking}>
          <Masthead>
            <h1 class="hidden">Recommendations</h1>
            <Search request={sought} />
            <button type="button" class="button" onClick={() => setManaging(!managing)}>
              {managing ? "Back" : `My ${words.rating}s`}
            </button>
          </Masthead>
          <StorageWarning />
          {forgetsOnQuitting() && session.problem !== "refused" && (
            <Warning title={`This browser forgets ${words.rating}s given here when it quits.`} action={keep}>
              The full page keeps them.
            </Warning>
          )}
          {managing ? (
            <div key="profile" class="view profile">
              <YourData />
              <EntryList />
              <p class="quiet">
                {info.credit}{" "}
                <a href={fullPage("#/about").href} target="_blank" rel="noreferrer">
                  Privacy and licence
                </a>
              </p>
            </div>
          ) : options.item ? (
            <div key={`item ${options.item}`} class="view one-item">
              <OneItem id={options.item} title={options.itemTitle} otherwise={picks} />
            </div>
          ) : (
            <div key="flow" class="view flow">
              <Questions count={6} />
              {picks}
            </div>
          )}
          <footer>
            <p>Your {words.rating}s are not sent anywhere.</p>
            <button type="button" class="tool" onClick={carryOver}>
              Take my {words.rating}s to the full page <Icon name="out" />
            </button>
          </footer>
          {opened === null ? (
            toast
          ) : (
            <ItemDialog id={opened} page={fullPage()} onClose={() => setOpened(null)} onSearch={seek}>
              {toast}
            </ItemDialog>
          )}
        </AskingContext.Provider>
      </OpenItem.Provider>
    </SessionContext.Provider>
  );
}
