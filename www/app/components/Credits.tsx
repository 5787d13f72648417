import { Fragment, type JSX } from "preact";
import type { Audience, Item } from "../../engine/types.ts";
import { useSession } from "../session.ts";
import { capital, isModelLabelled } from "../words.ts";

const AUDIENCES: Record<Audience, string> = {
  kids: "Young children",
  family: "All ages",
  teen: "Teenagers and adults",
  adult: "Adults",
};

/** Where the words of an item's sheet lead. */
export interface Leads {
  onSearch(text: string): void;
  onPerson(name: string): void;
}

/** Who made an item, and what it is like. A name opens that person's items, and a tag or a language starts a search. */
export function Credits({ item, onSearch, onPerson }: Leads & { item: Item }): JSX.Element {
  const { words } = useSession();
  const finder = (text: string, look: string) => (
    <button type="button" class={look} title={`Search for ${text}`} onClick={() => onSearch(text)}>
      {text}
    </button>
  );
  const line = (label: string, content: JSX.Element[] | JSX.Element | string | null) =>
    (Array.isArray(content) ? content.length : content) ? (
      <>
        <dt>{label}</dt>
        <dd>{content}</dd>
      </>
    ) : null;
  const people = (names: string[]) =>
    names.map((name, place) => (
      <Fragment key={place}>
        <span>
          <button type="button" class="name" onClick={() => onPerson(name)}>
            {name}
          </button>
          {place < names.length - 1 && ","}
        </span>{" "}
      </Fragment>
    ));

  const lines = [
    line(words.by, people(item.creators)),
    line("With", people(item.cast)),
    line("Language", item.language && finder(item.language, "name")),
    line("Suits", item.audience && AUDIENCES[item.audience]),
    ...Object.entries(item.fields).map(([name, value]) => line(capital(name), value.replaceAll("|", ", "))),
  ];
  return (
    <>
      {lines.some(Boolean) && <dl class="credits">{lines}</dl>}
      {item.tags.length > 0 && (
        <ul class="chips tags" aria-label="Tags">
          {item.tags.map((tag, place) => (
            <li key={place}>{finder(tag, "chip")}</li>
          ))}
        </ul>
      )}
      <LabelledNote item={item} />
    </>
  );
}

/** Says who wrote an item's details, where that was a model. */
export function LabelledNote({ item }: { item: Item }): JSX.Element | null {
  const { info } = useSession();
  const { creators, cast, tags, minutes, language, audience, summary } = item;
  const isDescribed = [...creators, ...cast, ...tags, minutes, language, audience, summary].some(Boolean);
  if (!isDescribed || !isModelLabelled(info)) return null;
  return <p class="quiet">These details are model-labelled: an AI model wrote some or all, and may be wrong.</p>;
}
