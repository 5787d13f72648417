import { useMemo, useState } from "preact/hooks";
import { type Choices, compare, DEFAULT_CHOICES, type Offer, type Plan, planOf } from "../profile/plan.ts";
import { useSession } from "./session.ts";
import { useQuery } from "./use-query.ts";

export interface Planning {
  plan: Plan;
  /** The plan is about other offers, or about the profile as it was. */
  isStale: boolean;
  choices: Choices;
  onChoices(choices: Choices): void;
}

/** What `offers` would change, following the profile and the visitor's choices. Undefined until that is known. */
export function usePlan(offers: Offer[]): Planning | undefined {
  const { placements, history } = useSession();
  const [choices, onChoices] = useState(DEFAULT_CHOICES);
  const known = useQuery(
    async () => ({ offers, history, comparison: await compare(offers, placements) }),
    [offers, history],
  );
  const plan = useMemo(() => known && planOf(known.comparison, choices, placements), [known, choices]);
  return plan && { plan, isStale: known?.offers !== offers || known.history !== history, choices, onChoices };
}
