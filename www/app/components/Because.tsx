import { Fragment, type JSX } from "preact";
import type { Explanation, Facet, Reason } from "../../engine/types.ts";
import { useSession } from "../session.ts";
import { ItemLink } from "./ItemLink.tsx";

function facetText({ kind, name }: Facet): string {
  if (kind === "series") return "the same series";
  if (kind === "creator") return `by ${name}`;
  if (kind === "cast") return `with ${name}`;
  return kind === "genre" ? name.toLowerCase() : name;
}

/** Rated items as links, each with what it shares with the item in question. Nothing is said twice. */
export function Named({ reasons }: { reasons: Reason[] }): JSX.Element {
  const said = new Set<string>();
  return (
    <>
      {reasons.map((reason, index) => {
        const fresh = reason.shared.map(facetText).filter((text) => !said.has(text));
        const shared = fresh.slice(0, index === 0 ? 2 : 1);
        for (const text of shared) said.add(text);
        return (
          <Fragment key={reason.item}>
            {index > 0 && " and "}
            <ItemLink item={reason} />
            {shared.length > 0 && ` (${shared.join(", ")})`}
          </Fragment>
        );
      })}
    </>
  );
}

export function Because({ reasons, deed = "liked" }: { reasons: Reason[]; deed?: string }): JSX.Element | null {
  if (reasons.length === 0) return null;
  return (
    <p class="because">
      Because you {deed} <Named reasons={reasons} />
    </p>
  );
}

/** Why a prediction is low. */
export function Against({ why: { against, baseline, prediction } }: { why: Explanation }): JSX.Element {
  const { scale } = useSession().info;
  // A tenth of the scale is more than a visitor's general strictness usually takes off.
  const isCrowds = scale && (baseline ?? 0) - (prediction ?? 0) < (scale.max - scale.min) / 10;
  return (
    <p class="because">
      Probably not for you:{" "}
      {against.length > 0 ? (
        <>
          you did not like <Named reasons={against} />
        </>
      ) : isCrowds ? (
        "it is not rated highly in general"
      ) : (
        "people who rate as you do think little of it"
      )}
    </p>
  );
}
