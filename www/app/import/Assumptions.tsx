import type { JSX } from "preact";
import type { Import, ImportOptions, List } from "../../engine/types.ts";
import { useSession } from "../session.ts";

export interface AssumptionProps {
  outcome: Import;
  options: ImportOptions;
  onOptions(options: ImportOptions): void;
}

const SCALES = [4, 5, 10, 20, 100];

/** The scale that was taken, and a question wherever the file leaves room for doubt. */
export function Assumptions({ outcome: { scale, listAssumed }, options, onOptions }: AssumptionProps): JSX.Element {
  const { info, words } = useSession();
  const list = options.list ?? listAssumed;
  const isOpen = scale?.assumed || options.outOf !== undefined;
  return (
    <>
      {scale && isOpen && (
        <label class="check wraps">
          Its ratings are out of
          <select
            value={options.outOf ?? scale.outOf}
            onChange={({ currentTarget }) => onOptions({ ...options, outOf: Number(currentTarget.value) })}
          >
            {SCALES.map((best) => (
              <option key={best}>{best}</option>
            ))}
          </select>
        </label>
      )}
      {scale && (
        <p class="quiet">
          {isOpen ? "The file does not say, so please check. " : `Its ratings are out of ${scale.outOf}. `}
          {!info.scale && "From 70%, a rating counts as a like."}
          {info.scale && info.scale.max !== scale.outOf && `They are converted to this site’s ${info.scale.max}.`}
        </p>
      )}
      {list && (
        <label class="check wraps">
          It has no ratings. These are
          <select
            value={list}
            onChange={({ currentTarget }) => onOptions({ ...options, list: currentTarget.value as List })}
          >
            <option value="watchlist">my {words.watchlist}</option>
            <option value="watched">{words.watched.toLowerCase()}</option>
            {!info.scale && <option value="liked">liked</option>}
          </select>
        </label>
      )}
    </>
  );
}
