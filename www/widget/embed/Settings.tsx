import type { InputHTMLAttributes, JSX } from "preact";
import { capital } from "../../app/words.ts";
import type { Info } from "../../engine/types.ts";
import { DEFAULT_COUNT, LONGEST_LIST, optionsOf, THEMES } from "../options.ts";
import { queryOf } from "../protocol.ts";
import type { WidgetAttributes } from "../types.ts";

const SAMPLE_ITEM = "tt0133093";

interface Props {
  info: Info | undefined;
  attributes: WidgetAttributes;
  onChange(change: WidgetAttributes): void;
}

export function Settings({ info, attributes, onChange }: Props): JSX.Element {
  const query = queryOf((name) => attributes[name]);
  const { genres, theme, accent } = optionsOf(query, info?.genres ?? []);
  const isOneItem = attributes.item !== undefined;
  const noun = info?.noun ?? "item";

  function field(name: keyof WidgetAttributes, label: string, rest: InputHTMLAttributes<HTMLInputElement>) {
    // A half-typed name would have the preview fetch a file that is not there.
    const event = name === "data" ? "onChange" : "onInput";
    const read = ({ currentTarget }: Event) => onChange({ [name]: (currentTarget as HTMLInputElement).value });
    const value = { [name === "data" ? "defaultValue" : "value"]: attributes[name] ?? "" };
    return (
      <label key={name} class="field">
        {label}
        <input spellcheck={false} autocomplete="off" {...value} {...{ [event]: read }} {...rest} />
      </label>
    );
  }

  function chip(name: string, isOn: boolean, change: WidgetAttributes): JSX.Element {
    return (
      <button key={name} type="button" class="chip" aria-pressed={isOn} onClick={() => onChange(change)}>
        {name}
      </button>
    );
  }

  const toggled = (genre: string) =>
    genres.includes(genre) ? genres.filter((name) => name !== genre) : [...genres, genre];
  return (
    <section class="panel settings" aria-labelledby="settings">
      <h2 id="settings">Options</h2>
      <fieldset class="chips">
        <legend>View</legend>
        {chip("Rate and recommend", !isOneItem, { item: undefined, "item-title": "" })}
        {chip(`One ${noun}`, isOneItem, { item: attributes.item || SAMPLE_ITEM, count: "", genres: "" })}
      </fieldset>
      {isOneItem ? (
        <>
          {field("item", "IMDb id, or the data’s own", { placeholder: SAMPLE_ITEM })}
          {field("item-title", "Title and year, in case the catalogue lacks that id", {})}
        </>
      ) : (
        <>
          {field("count", `Length of the list, up to ${LONGEST_LIST}`, {
            inputMode: "numeric",
            placeholder: String(DEFAULT_COUNT),
          })}
          {info && info.genres.length > 0 && (
            <fieldset class="chips genres">
              <legend>Only {info.plural} with all of these genres</legend>
              {info.genres.map((genre) => chip(genre, genres.includes(genre), { genres: toggled(genre).join(",") }))}
            </fieldset>
          )}
        </>
      )}
      <fieldset class="chips">
        <legend>Theme</legend>
        {THEMES.map((name) => chip(capital(name), name === theme, { theme: name === "auto" ? "" : name }))}
      </fieldset>
      <div class="accent">
        {field("accent", "Accent colour", { placeholder: "#b8361b" })}
        <input
          type="color"
          aria-label="Pick the accent colour"
          value={accent ?? "#b8361b"}
          onInput={({ currentTarget }) => onChange({ accent: currentTarget.value })}
        />
      </div>
      {field("data", "Data file, on this site", { placeholder: "default.rtree" })}
    </section>
  );
}
