import type { JSX } from "preact";
import type { SearchResult } from "../../engine/types.ts";
import { useSession } from "../session.ts";
import { reachOf, type Words } from "../words.ts";
import { Empty } from "./Empty.tsx";
import { Row } from "./Row.tsx";

interface Props {
  results: SearchResult[];
  /** Null where these are all. */
  onMore: (() => void) | null;
}

/** Why a result is listed, where its title does not show it. */
function reasonOf({ foundBy: { field, text } }: SearchResult, words: Words): string | null {
  const reasons: Record<typeof field, string | null> = {
    title: null,
    otherTitle: `Also called ${text}`,
    creator: `${words.by} ${text}`,
    cast: `With ${text}`,
    tag: `Tagged “${text}”`,
    language: `In ${text}`,
    summary: text,
  };
  return reasons[field];
}

export function SearchResults({ results, onMore }: Props): JSX.Element {
  const { info, words, subjectOf } = useSession();
  const reach = reachOf(info);
  if (results.length === 0) {
    return (
      <Empty title={`No ${words.noun} found`}>
        <p>Try fewer words.{reach && ` Or it may be too new. ${reach}`}</p>
      </Empty>
    );
  }
  return (
    <>
      <ul aria-label="Search results">
        {results.map((item) => (
          <Row key={item.item} item={item} subject={subjectOf(item)} reason={reasonOf(item, words)} />
        ))}
      </ul>
      {onMore && (
        <button type="button" class="button more" onClick={onMore}>
          More results
        </button>
      )}
      {/* Even a title that matches exactly may be that of an older namesake. */}
      {reach && <p class="quiet reach">Not listed? It may be too new. {reach}</p>}
    </>
  );
}
