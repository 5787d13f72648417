import type { InputHTMLAttributes, JSX } from "preact";
import { capital } from "../../app/words.ts";
import type { Info, Item } from "../../engine/types.ts";
import { LONGEST_LIST } from "../attributes.ts";
import { DEFAULT_COUNT, optionsOf, THEMES } from "../options.ts";
import { queryOf } from "../protocol.ts";
import { STRIP_COUNT } from "../strip/protocol.ts";
import { FIELDS, type Fields, idOf, imagesOf, type Kind } from "./form.ts";

interface Props {
  info: Info | undefined;
  /** What stands in for an `item` that is left empty. */
  sample: Item | undefined;
  kind: Kind;
  fields: Fields;
  onKind(kind: Kind): void;
  onChange(change: Fields): void;
}

function chip(name: string, isOn: boolean, onClick: () => void): JSX.Element {
  return (
    <button key={name} type="button" class="chip" aria-pressed={isOn} onClick={onClick}>
      {name}
    </button>
  );
}

export function Settings({ info, sample, kind, fields, onKind, onChange }: Props): JSX.Element {
  const query = queryOf(["genres", "accent"], (name) => fields[name]);
  const { genres, accent } = optionsOf(query, info?.genres ?? []);
  const [noun, isStrip] = [info?.noun ?? "item", kind === "strip"];
  const has = (name: keyof Fields) => FIELDS[kind].includes(name);
  const kinds: Record<Kind, string> = {
    rate: "Rate and recommend",
    item: `One ${noun}`,
    picks: "Picked for you",
    strip: "A strip in your site’s look",
  };

  function field(name: keyof Fields, label: string, rest: InputHTMLAttributes<HTMLInputElement> = {}) {
    // A half-typed name would have the preview fetch a file that is not there.
    const isLate = name === "data";
    const read = ({ currentTarget }: Event) => onChange({ [name]: (currentTarget as HTMLInputElement).value });
    const bound = { [isLate ? "defaultValue" : "value"]: fields[name] ?? "", [isLate ? "onChange" : "onInput"]: read };
    return (
      has(name) && (
        <label key={name} class="field">
          {label}
          <input spellcheck={false} autocomplete="off" {...bound} {...rest} />
        </label>
      )
    );
  }

  /** `labels` are by value. The value `usual` holds while the field is empty. */
  function choice(name: keyof Fields, legend: string, labels: Record<string, string>, usual = "") {
    const isOn = (value: string) => value === (fields[name] || usual);
    return (
      has(name) && (
        <fieldset class="chips">
          <legend>{legend}</legend>
          {Object.entries(labels).map(([value, label]) => chip(label, isOn(value), () => onChange({ [name]: value })))}
        </fieldset>
      )
    );
  }

  const toggle = (genre: string) => {
    const next = genres.includes(genre) ? genres.filter((name) => name !== genre) : [...genres, genre];
    onChange({ genres: next.join(",") });
  };
  const themes = Object.fromEntries(THEMES.map((name) => [name === "auto" ? "" : name, capital(name)]));
  const whoseId = info?.noun === "film" ? "IMDb id or address, or the data’s own id" : `The ${noun}’s id`;
  return (
    <section class="panel settings" aria-labelledby="settings">
      <h2 id="settings">Options</h2>
      <fieldset class="chips">
        <legend>View</legend>
        {(Object.keys(kinds) as Kind[]).map((own) => chip(kinds[own], own === kind, () => onKind(own)))}
      </fieldset>
      {choice("mode", "List", { "": "Similar", together: "Goes with it", trending: "Trending" })}
      {!(isStrip && fields.mode === "trending") && field("item", whoseId, { placeholder: idOf(sample) })}
      {field("item-title", "Title and year, in case the catalogue lacks that id")}
      {field("viewed", `The id of the page’s ${noun}, to remember as viewed`)}
      {field("heading", "Heading", { placeholder: "Picked for you" })}
      {isStrip && choice("layout", "Layout", { "": "Row", grid: "Grid" })}
      {field("count", `Length of the list, up to ${LONGEST_LIST}`, {
        inputMode: "numeric",
        placeholder: String(isStrip ? STRIP_COUNT : DEFAULT_COUNT),
      })}
      {has("genres") && info && info.genres.length > 0 && (
        <fieldset class="chips genres">
          <legend>Only {info.plural} with all of these genres</legend>
          {info.genres.map((genre) => chip(genre, genres.includes(genre), () => toggle(genre)))}
        </fieldset>
      )}
      {choice("images", "The catalogue’s images", { on: "On", off: "Off" }, imagesOf(kind, fields, sample))}
      {!isStrip && has("images") && fields.images === "on" && (
        <p class="quiet">Their server can then tell what was picked for each visitor, and the widget says so.</p>
      )}
      {field("link-pattern", "Your pages’ addresses, if not the catalogue’s", { placeholder: "/pages/{item}" })}
      {choice("theme", "Theme", themes)}
      {has("accent") && (
        <div class="accent">
          {field("accent", "Accent colour", { placeholder: "#b8361b" })}
          <input
            type="color"
            aria-label="Pick the accent colour"
            value={accent ?? "#b8361b"}
            onInput={({ currentTarget }) => onChange({ accent: currentTarget.value })}
          />
        </div>
      )}
      {field("data", "Data file, on this site", { placeholder: "default.rtree" })}
    </section>
  );
}
