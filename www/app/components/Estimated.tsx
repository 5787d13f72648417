import type { JSX } from "preact";
import type { Info } from "../../engine/types.ts";
import { useSession } from "../session.ts";

function meaning({ scale, noun, plural }: Info): string {
  const nobody = `Nobody in this site’s data has ${scale ? "rated" : "liked"} this ${noun}`;
  return `${nobody}, so RecTree goes by the ${plural} that it resembles, and is less sure.`;
}

/** The mark of an item without ratings, where there is no room to say what it means. */
export function EstimatedMark(): JSX.Element {
  return (
    <span class="estimated" title={meaning(useSession().info)}>
      Estimated
    </span>
  );
}

export function EstimatedNote(): JSX.Element {
  return (
    <p class="quiet estimated-note">
      <span class="estimated">Estimated</span> {meaning(useSession().info)}
    </p>
  );
}
