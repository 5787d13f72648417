import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Choices, pickFor, planImport } from "../../profile/imports.ts";
import { Figures } from "../components/Figures.tsx";
import { useSession } from "../session.ts";
import { counted, ratingText } from "../words.ts";
import { type AssumptionProps, Assumptions } from "./Assumptions.tsx";
import { Doubt } from "./Doubt.tsx";
import { Paged } from "./Paged.tsx";
import { RowGroups } from "./RowGroups.tsx";

interface Props extends AssumptionProps {
  name: string;
  /** The file is being read again, under other options. */
  isStale: boolean;
  onClose(): void;
}

/** What a file would change, with the visitor's say in it, and the button that applies it. */
export function Outcome(props: Props): JSX.Element {
  const { name, outcome, isStale, onClose } = props;
  const { service, counts, rows } = outcome;
  const { entries, history, info, words, profile, notify } = useSession();
  const { scale } = info;
  const [choices, setChoices] = useState<Choices>({ picks: new Map(), replace: true });
  const plan = useMemo(() => planImport(outcome, choices, entries, info), [outcome, choices, history, info]);
  const doubts = useMemo(() => rows.filter(({ result }) => result === "ambiguous"), [rows]);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus();
    // An earlier offer to undo would lie over the buttons.
    notify(null);
  }, [notify]);

  const changes = counted(plan.changes, words.noun, words.plural);
  function apply(): void {
    profile.change(`Imported ${name}`, plan.edits);
    notify({ text: `Imported ${changes}`, canUndo: true });
    onClose();
    location.hash = "#/";
  }

  return (
    <div>
      <div class="with-side side-first">
        <section class="panel" aria-labelledby="outcome">
          <p class="eyebrow">{service === "sheet" || service === "table" ? "Your file" : `From ${service}`}</p>
          <h2 id="outcome" ref={heading} tabIndex={-1}>
            {name}
          </h2>
          <Figures
            of={[
              [counts.imported, `${words.rating}${counts.imported === 1 ? "" : "s"} matched`],
              [counts.watchlist, `for your ${words.watchlist}`],
              [counts.watched, words.watched.toLowerCase()],
              [counts.ambiguous, "for you to pick"],
              [counts.tooNew, "newer than the catalogue"],
              [counts.notFound + counts.tv, "not in the catalogue"],
              [counts.faulty, "unreadable"],
            ]}
          />
          {rows.some(({ pending }) => pending) && (
            <p class="quiet">
              {info.years && counts.tooNew > 0 && `This catalogue ends in ${info.years[1]}. `}
              What is not matched is kept, and counts once this site’s catalogue has it.
            </p>
          )}
          <Assumptions {...props} />
          {plan.conflicts.length > 0 && (
            <label class="check">
              <input
                type="checkbox"
                checked={choices.replace}
                onChange={({ currentTarget }) => setChoices({ ...choices, replace: currentTarget.checked })}
              />
              Replace {counted(plan.conflicts.length, "rating")} of mine
            </label>
          )}
        </section>
        <div class="report">
          {doubts.length > 0 && (
            <section aria-labelledby="doubts">
              <h2 id="doubts">Which did you mean?</h2>
              <Paged
                rows={doubts}
                show={(row) => (
                  <Doubt
                    row={row}
                    picked={pickFor(row, choices.picks, entries, info)}
                    onPick={(item) => setChoices({ ...choices, picks: new Map(choices.picks).set(row.row, item) })}
                  />
                )}
              />
            </section>
          )}
          {scale && plan.conflicts.length > 0 && (
            <section aria-labelledby="conflicts">
              <h2 id="conflicts">
                {choices.replace ? "Ratings that will be replaced" : "Ratings that stay as they are"}
              </h2>
              <Paged
                rows={plan.conflicts}
                show={({ entry, mine, theirs }) => (
                  <>
                    <span>{entry.title || entry.id}</span>
                    <span class="quiet">
                      {ratingText(mine, scale)} here, {ratingText(theirs, scale)} in the file
                    </span>
                  </>
                )}
              />
            </section>
          )}
          <RowGroups rows={rows} />
        </div>
      </div>
      <div class="decision">
        {plan.changes === 0 && <p role="status">There is nothing new in this file.</p>}
        <div class="buttons">
          <button type="button" class="button primary" disabled={isStale || plan.changes === 0} onClick={apply}>
            Import {changes}
          </button>
          <button type="button" class="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </div>
    </div>
  );
}
