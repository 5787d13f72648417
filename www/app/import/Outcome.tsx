import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { offersOf } from "../../profile/imports.ts";
import { Conflicts } from "../components/Conflicts.tsx";
import { Decision } from "../components/Decision.tsx";
import { Doubt, describeCandidate } from "../components/Doubt.tsx";
import { Figures } from "../components/Figures.tsx";
import { Paged } from "../components/Paged.tsx";
import { useSession } from "../session.ts";
import { type Planning, usePlan } from "../use-plan.ts";
import { reachOf } from "../words.ts";
import { type AssumptionProps, Assumptions } from "./Assumptions.tsx";
import { HowRead } from "./HowRead.tsx";
import { placeOf, RowGroups } from "./RowGroups.tsx";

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
  const { info, words, notify } = useSession();
  const planning = usePlan(useMemo(() => offersOf(outcome, info), [outcome, info]));
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus();
    // An earlier offer to undo would lie over the buttons.
    notify(null);
  }, [notify]);

  function finish(): void {
    onClose();
    location.hash = "#/";
  }

  return (
    <div class="deciding">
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
              {counts.tooNew > 0 && `${reachOf(info)} `}
              What is not matched is kept, and counts once this site’s catalogue has it.
            </p>
          )}
          <Assumptions {...props} />
        </section>
        {planning && (
          <div class="report">
            <Doubts {...planning} files={outcome.files} />
            <Conflicts {...planning} />
            <HowRead {...props} previews={outcome.previews} />
            <RowGroups {...outcome} />
          </div>
        )}
      </div>
      {planning && (
        <Decision
          {...planning}
          isStale={isStale || planning.isStale}
          verb="Import"
          onDone={finish}
          onCancel={onClose}
        />
      )}
    </div>
  );
}

function Doubts({ plan, choices, onChoices, files }: Planning & { files: string[] }): JSX.Element | null {
  if (plan.doubts.length === 0) return null;
  return (
    <section aria-labelledby="doubts">
      <h2 id="doubts">Which did you mean?</h2>
      <Paged
        rows={plan.doubts}
        show={({ place, row, candidates, picked }) => (
          <Doubt
            title={row.label}
            note={placeOf(row, files)}
            options={[...candidates, null]}
            describe={describeCandidate}
            isChosen={(item) => picked !== undefined && item?.item === picked?.item}
            onChoose={(item) => onChoices({ ...choices, picks: new Map(choices.picks).set(place, item) })}
          />
        )}
      />
    </section>
  );
}
