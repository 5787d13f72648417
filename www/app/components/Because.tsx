import { Fragment, type JSX } from "preact";
import type { Reason } from "../../engine/types.ts";
import { ItemLink } from "./ItemLink.tsx";

export function Because({ reasons }: { reasons: Reason[] }): JSX.Element | null {
  if (reasons.length === 0) return null;
  return (
    <p class="because">
      Because you liked{" "}
      {reasons.map((reason, index) => (
        <Fragment key={reason.item}>
          {index > 0 && " and "}
          <ItemLink item={reason} />
        </Fragment>
      ))}
    </p>
  );
}
