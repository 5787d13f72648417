import type { JSX } from "preact";
import type { ImportedRow, Item } from "../../engine/types.ts";
import { factsOf } from "../words.ts";

interface Props {
  row: ImportedRow;
  picked: Item | null;
  onPick(item: Item | null): void;
}

/** An ambiguous row, and the items that it may be. */
export function Doubt({ row, picked, onPick }: Props): JSX.Element {
  return (
    <fieldset class="doubt">
      <legend>
        {row.label} <span class="quiet">line {row.line}</span>
      </legend>
      {[...row.candidates, null].map((item) => (
        <label class="check" key={item?.item ?? ""}>
          <input
            type="radio"
            name={`row ${row.row}`}
            checked={item?.item === picked?.item}
            onChange={() => onPick(item)}
          />
          <span>
            {item?.title ?? "None of these"} {item && <span class="quiet">{factsOf(item, 2)}</span>}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
