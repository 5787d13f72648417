import type { JSX } from "preact";
import { useCallback, useEffect, useRef } from "preact/hooks";
import type { Engine, RecommendOptions, SharedRecommendation } from "../../engine/types.ts";
import type { Entry } from "../../profile/entry.ts";
import type { History } from "../../profile/history.ts";
import { BackupPicker } from "../components/BackupPicker.tsx";
import { Empty } from "../components/Empty.tsx";
import { NO_FILTERS } from "../components/Filters.tsx";
import { Forecast } from "../components/Forecast.tsx";
import { Icon } from "../components/Icon.tsx";
import { Listing } from "../components/Listing.tsx";
import { PageHead } from "../components/PageHead.tsx";
import { useKept } from "../memory.ts";
import { useSession } from "../session.ts";
import { counted } from "../words.ts";

/** Held by the tab alone, and apart from the profile. */
interface Friend {
  name: string;
  history: History;
}

interface Props {
  /** Files that were dropped on this view, and are taken once. */
  files: File[];
  onFiles(files: File[]): void;
}

export function Night({ files, onFiles }: Props): JSX.Element {
  const { placements, words, history } = useSession();
  const [friends, onFriends] = useKept<Friend[]>("friends", []);
  const [filters, setFilters] = useKept("shared filters", NO_FILTERS);
  // What was left on the import view is not a friend's.
  const left = useRef(files).current;
  useEffect(() => void (files !== left && files.length > 0 && onFiles([])), [files]);
  const company = useRef(friends);
  company.current = friends;

  async function add(entries: Entry[]): Promise<void> {
    const theirs = await placements.historyFor(entries);
    if (theirs.ratings.length === 0)
      throw new Error(`That backup has no ${words.rating} of any ${words.noun} in this catalogue.`);
    const name = company.current.length > 0 ? `Friend ${company.current.length + 1}` : "Friend";
    company.current = [...company.current, { name, history: theirs }];
    onFriends(company.current);
  }

  const query = useCallback(
    (engine: Engine, options: RecommendOptions) => {
      const histories = [history, ...friends.map((friend) => friend.history)];
      const exclude = histories.flatMap((each) => each.exclude);
      return engine.recommendTogether(
        histories.map(({ ratings }) => ratings),
        { ...options, exclude },
      );
    },
    [history, friends],
  );

  const names = ["You", ...friends.map(({ name }) => name)];
  return (
    <>
      <PageHead title={words.night}>
        One list that suits all of you, with nothing that any of you already knows.
      </PageHead>
      <div class="with-side side-first">
        <section class="side panel" aria-labelledby="company">
          <h2 id="company">Who’s in</h2>
          <ul class="company">
            <li>
              <b>You</b>
              <span class="quiet">{counted(history.ratings.length, words.rating)}</span>
            </li>
            {friends.map((friend, place) => (
              <li key={place}>
                <input
                  aria-label={`Name of friend ${place + 1}`}
                  maxLength={20}
                  spellcheck={false}
                  value={friend.name}
                  onInput={({ currentTarget }) =>
                    onFriends(
                      friends.map((other) => (other === friend ? { ...friend, name: currentTarget.value } : other)),
                    )
                  }
                />
                <span class="quiet">{counted(friend.history.ratings.length, words.rating)}</span>
                <button
                  type="button"
                  class="tool"
                  aria-label={`Remove ${friend.name}`}
                  onClick={() => onFriends(friends.filter((other) => other !== friend))}
                >
                  <Icon name="close" />
                </button>
              </li>
            ))}
          </ul>
          <div class="buttons">
            <BackupPicker
              primary
              label="Add a friend’s backup"
              dropped={files === left ? undefined : files}
              onRead={add}
            />
          </div>
          <p class="quiet">It is never mixed into your own {words.rating}s, and is forgotten when this tab closes.</p>
        </section>
        {friends.length > 0 ? (
          <Listing<SharedRecommendation>
            name="shared list"
            filters={filters}
            onFilters={setFilters}
            query={query}
            title={() => (friends.length > 1 ? "For all of you" : "For you both")}
            forecasts={({ predictions }) =>
              names.map((name, place) => <Forecast key={place} who={name} of={predictions[place]} />)
            }
          />
        ) : (
          <Empty title="It takes two">
            <p>
              Ask a friend to {words.rate.toLowerCase()} some {words.plural} on this site, press “Save a backup” under
              My {words.rating}s, and send you the file.
            </p>
          </Empty>
        )}
      </div>
    </>
  );
}
