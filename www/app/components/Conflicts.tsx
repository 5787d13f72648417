import type { JSX } from "preact";
import type { Age } from "../../profile/draft.ts";
import type { Planning } from "../use-plan.ts";
import { counted, givenText } from "../words.ts";
import { Paged } from "./Paged.tsx";

const HEADINGS: [Age, string][] = [
  ["older", "Where the file is newer"],
  ["newer", "Where yours may be newer"],
];

/** The visitor's ratings that a file disagrees with, and whether they give way. */
export function Conflicts({ plan, choices, onChoices }: Planning): JSX.Element {
  const sections = HEADINGS.filter(([age]) => plan.conflicts[age].length > 0).map(([age, heading]) => (
    <section key={age} aria-label={heading}>
      <h2>{heading}</h2>
      <label class="check">
        <input
          type="checkbox"
          checked={choices.replace[age]}
          onChange={({ currentTarget }) =>
            onChoices({ ...choices, replace: { ...choices.replace, [age]: currentTarget.checked } })
          }
        />
        Replace {counted(plan.conflicts[age].length, "rating")} of mine
      </label>
      <Paged
        rows={plan.conflicts[age]}
        show={({ title, mine, theirs }) => (
          <>
            <span>{title}</span>
            <span class="quiet">
              {givenText(mine)} here, {givenText(theirs)} in the file
            </span>
          </>
        )}
      />
    </section>
  ));
  return <>{sections}</>;
}
