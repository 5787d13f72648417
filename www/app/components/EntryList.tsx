import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { convert, type Entries, type Entry, engineId, has, isRated, MARKS, type Mark } from "../../profile/entry.ts";
import { onPress, useSteady } from "../attention.ts";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { capital } from "../words.ts";
import { Empty } from "./Empty.tsx";
import { Icon } from "./Icon.tsx";
import { Row } from "./Row.tsx";

const PAGE = 30;
const level = ({ rating }: Entry): number => (rating ? convert(rating, { min: 0, max: 1 }) : 1);

const ORDERS = {
  "Latest first": (a, b) => b.at - a.at,
  "Highest first": (a, b) => level(b) - level(a),
  "Lowest first": (a, b) => level(a) - level(b),
  Title: (a, b) => a.title.localeCompare(b.title),
  Year: (a, b) => (b.year ?? 0) - (a.year ?? 0),
} satisfies Record<string, (a: Entry, b: Entry) => number>;
type Order = keyof typeof ORDERS;

/** "liked" stands for every rating. */
function byGroup(entries: Entries): Record<Mark, Entry[]> {
  const groups: Record<Mark, Entry[]> = { liked: [], watched: [], watchlist: [], dismissed: [], unseen: [] };
  for (const entry of entries.values()) {
    if (isRated(entry)) groups.liked.push(entry);
    if (!entry.marks) continue;
    for (const mark of MARKS) if (mark !== "liked" && entry.marks.includes(mark)) groups[mark].push(entry);
  }
  return groups;
}

export function EntryList(): JSX.Element {
  const { entries, history, info, words, change, profile, undoLabel, notify } = useSession();
  const [group, setGroup] = useState<Mark>("liked");
  const [order, setOrder] = useState<Order>("Latest first");
  const [count, setCount] = useState(PAGE);
  const grouped = useMemo(() => byGroup(entries), [history]);

  // Sorted again only when the members change, so that a row stays put while its rating is changed.
  const kept = useRef<Entry[]>([]);
  const members = grouped[group];
  const isSame = members.length === kept.current.length && members.every(({ id }, at) => id === kept.current[at]?.id);
  if (!isSame) kept.current = members;
  const sorted = useMemo(() => [...members].sort(ORDERS[order]), [kept.current, order]);
  const answer = useQuery(
    async (engine) => {
      const shown = sorted.slice(0, count);
      const items = await engine.items(shown.map(({ id }) => engineId(id, info) ?? ""));
      const rows = shown.map(({ id, title, year }, place) => ({
        subject: { id, title, year },
        item: items[place] ?? null,
      }));
      return { rows, request: [group, order, count].join() };
    },
    [sorted, count],
  );
  const [rows, attention] = useSteady(answer?.rows, answer?.request);

  const groups: [Mark, string][] = [
    ["liked", info.scale ? "Rated" : "Liked"],
    ["watchlist", capital(words.watchlist)],
    ["watched", words.watched],
    ["dismissed", "Dismissed"],
    ["unseen", words.unseen],
  ];
  const orders = Object.keys(ORDERS).filter(
    (name) => (info.scale || !/^(High|Low)/.test(name)) && (info.years || name !== "Year"),
  );
  const isMember = (id: string) => (group === "liked" ? isRated(entries.get(id)) : has(entries.get(id), group));
  const removal = { remove: [group], rating: group === "liked" ? null : undefined };

  function undo(): void {
    profile.undo();
    notify({ text: `Undone: ${undoLabel}` });
  }

  return (
    <div class="entries">
      <div class="entry-tools">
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
        <select
          aria-label="Sort"
          value={order}
          onChange={({ currentTarget }) => setOrder(currentTarget.value as Order)}
        >
          {orders.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      {members.length === 0 ? (
        <Empty title="Nothing here yet">
          <a class="button primary" href="#/">
            {group === "liked" ? `${words.rate} a few ${words.plural}` : "See your recommendations"}
          </a>
        </Empty>
      ) : (
        <ul aria-label={`Your ${words.plural}`} {...attention}>
          {rows?.map(({ subject, item }) => (
            <Row key={subject.id} subject={subject} item={item} isLeaving={!isMember(subject.id)}>
              <button
                type="button"
                class="tool"
                aria-label={`Remove ${subject.title}`}
                {...onPress(() => change(`Removed ${subject.title}`, [subject], removal))}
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
