import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Item } from "../../engine/types.ts";
import { factsOf } from "../words.ts";

interface Props<Option> {
  title: string;
  note?: string;
  options: Option[];
  /** An option's name, and a remark on it. */
  describe(option: Option): [string, string?];
  isChosen(option: Option): boolean;
  onChoose(option: Option): void;
}

/** A question that only the visitor can answer, such as which item an ambiguous row is. */
export function Doubt<Option>({ title, note, options, describe, isChosen, onChoose }: Props<Option>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="doubt">
      <legend>
        {title} <span class="quiet">{note}</span>
      </legend>
      {options.map((option, place) => {
        const [text, remark] = describe(option);
        return (
          <label class="check" key={place}>
            <input type="radio" name={name} checked={isChosen(option)} onChange={() => onChoose(option)} />
            <span>
              {text} <span class="quiet">{remark}</span>
            </span>
          </label>
        );
      })}
    </fieldset>
  );
}

export function describeCandidate(item: Item | null): [string, string?] {
  return item ? [item.title, factsOf(item)] : ["None of these"];
}
