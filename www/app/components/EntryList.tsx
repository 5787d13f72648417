import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Subject } from "../../profile/edits.ts";
import type { Entry, Mark } from "../../profile/entry.ts";
import { onPress, useSteady } from "../attention.ts";
import { useKept } from "../memory.ts";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { capital } from "../words.ts";
import { Empty } from "./Empty.tsx";
import { byGroup, type Group, naming } from "./entry-groups.ts";
import { Icon } from "./Icon.tsx";
import { Row } from "./Row.tsx";
import { Unsettled } from "./Unsettled.tsx";
import { Waiting } from "./Whole.tsx";

const PAGE = 30;

const ORDERS = {
  "Latest first": (a, b) => b.at - a.at,
  "Highest first": (a, b, level) => level(b) - level(a),
  "Lowest first": (a, b, level) => level(a) - level(b),
  Title: (a, b) => a.title.localeCompare(b.title),
  Year: (a, b) => (b.year ?? 0) - (a.year ?? 0),
} satisfies Record<string, (a: Entry, b: Entry, level: (entry: Entry) => number) => number>;
type Order = keyof typeof ORDERS;

export function EntryList(): JSX.Element {
  const { engine, entries, placements } = useSession();
  const isMissing = (entry: Entry) => placements.placeOf(entry).item === null;
  return engine.isEarly && [...entries.values()].some(isMissing) ? <Waiting /> : <Entries />;
}

function Entries(): JSX.Element {
  const { entries, history, info, words, placements, subjectOf, change, undoLabel, undo } = useSession();
  const [group, setGroup] = useKept<Group>("entries group", "liked");
  const [order, setOrder] = useKept<Order>("entries order", "Latest first");
  const [count, setCount] = useKept("entries length", PAGE);
  const [text, setText] = useKept("entries sought", "");
  const sought = text.trim();
  const grouped = useMemo(
    () => byGroup(sought ? [...entries.values()].filter(naming(sought)) : entries.values(), placements),
    [history, sought],
  );

  // Sorted again only when the members change, so that a row stays put while its rating is changed.
  const kept = useRef<Entry[]>([]);
  const members = grouped[group];
  const isSame = members.length === kept.current.length && members.every(({ id }, at) => id === kept.current[at]?.id);
  if (!isSame) kept.current = members;
  const level = (entry: Entry) => placements.ratingOf(entry) ?? info.scale?.max ?? 1;
  const sorted = useMemo(() => [...members].sort((a, b) => ORDERS[order](a, b, level)), [kept.current, order]);
  const answer = useQuery(
    async (engine) => {
      const shown = sorted.slice(0, count);
      const items = await engine.items(shown.map((entry) => placements.placeOf(entry).item ?? ""));
      const rows = shown.map(({ id, title, year }, place) => {
        const item = items[place] ?? null;
        return { subject: item ? subjectOf(item) : { id, title, year }, item };
      });
      return { rows, request: [group, order, count, sought].join() };
    },
    [sorted, group, count, sought, placements.revision],
  );
  const [rows, attention] = useSteady(answer?.rows, answer?.request);

  const groups: [Group, string][] = [
    ["liked", info.scale ? "Rated" : "Liked"],
    ["watchlist", capital(words.watchlist)],
    ["unsettled", "To settle"],
    ["watched", words.watched],
    ["dismissed", "Dismissed"],
    ["unseen", words.unseen],
  ];
  const orders = Object.keys(ORDERS).filter(
    (name) => (info.scale || !/^(High|Low)/.test(name)) && (info.years || name !== "Year"),
  );
  const memberIds = useMemo(() => new Set(members.map(({ id }) => id)), [members]);

  function remove(subject: Subject, mark: Mark): void {
    const isLow = mark === "watched" && placements.ratingOf(entries.get(subject.id)) === null;
    change(`Removed ${subject.title}`, [subject], {
      remove: [mark],
      rating: mark === "liked" || isLow ? null : undefined,
    });
  }

  return (
    <div class="entries">
      <div class="entry-tools">
        <input
          type="search"
          aria-label={`Find in my ${words.rating}s`}
          placeholder="Title or year"
          maxLength={200}
          autocomplete="off"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
        <select
          aria-label="Sort"
          value={order}
          onChange={({ currentTarget }) => setOrder(currentTarget.value as Order)}
        >
          {orders.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <div class="chips">
          {groups.map(([mark, name], place) => {
            const size = grouped[mark].length;
            if (size === 0 && place > 1 && mark !== group) return null;
            return (
              <button
                key={mark}
                type="button"
                class="chip"
                aria-pressed={mark === group}
                onClick={() => setGroup(mark)}
              >
                {name} <b>{size}</b>
              </button>
            );
          })}
        </div>
        <button type="button" class="tool" disabled={!undoLabel} title={undoLabel ?? undefined} onClick={undo}>
          Undo last change
        </button>
      </div>
      <span class="hidden" aria-live="polite">
        {sought && `${members.length} found`}
      </span>
      {members.length === 0 && sought ? (
        <Empty title="Nothing here has that title or year" />
      ) : members.length === 0 ? (
        <Empty title={group === "unsettled" ? "All is settled" : "Nothing here yet"}>
          <a class="button primary" href="#/">
            {group === "liked" ? `${words.rate} a few ${words.plural}` : "See your recommendations"}
          </a>
        </Empty>
      ) : group === "unsettled" ? (
        <Unsettled entries={sorted.slice(0, count).flatMap(({ id }) => entries.get(id) ?? [])} />
      ) : (
        <ul aria-label={`Your ${words.plural}`} {...attention}>
          {rows?.map(({ subject, item }) => (
            <Row key={subject.id} subject={subject} item={item} isLeaving={!memberIds.has(subject.id)}>
              <button
                type="button"
                class="tool"
                aria-label={`Remove ${subject.title}`}
                {...onPress(() => remove(subject, group))}
              >
                <Icon name="close" />
              </button>
            </Row>
          ))}
        </ul>
      )}
      {members.length > count && (
        <button type="button" class="button more" onClick={() => setCount(count + 2 * PAGE)}>
          Show more
        </button>
      )}
    </div>
  );
}
