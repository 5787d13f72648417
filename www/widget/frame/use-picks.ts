import { type Asked, orNone, withAsked } from "../../app/ask/asked.ts";
import { useSession } from "../../app/session.ts";
import { useQuery } from "../../app/use-query.ts";
import type { Engine, Recommendation } from "../../engine/types.ts";
import type { History } from "../../profile/history.ts";
import { type Deed, impliedRatings, type Step } from "../../profile/trail.ts";
import { distinct, withSpares } from "../items.ts";
import type { Options } from "../options.ts";

export interface Picked extends Recommendation {
  /** What the visitor did with the items that it is `because` of, unless they rated them. */
  deed?: Deed;
}

/** The list for the visitor's ratings and, of the items about which they have said nothing, their `steps`. */
async function picksOf(
  engine: Engine,
  history: History,
  steps: Step[],
  options: Options,
  asked: Asked,
): Promise<Picked[]> {
  const { count, genres } = options;
  const met = await engine.items(steps.map(([, id]) => id));
  const answered = new Set([...history.ratings.map(({ item }) => item), ...history.exclude]);
  const silent = steps.flatMap(([deed], at): Step[] => {
    const id = met[at]?.item;
    return id === undefined || answered.has(id) ? [] : [[deed, id]];
  });
  const ratings = [...impliedRatings(silent, engine.info.scale), ...history.ratings];
  const wanted = withAsked({ count: withSpares(count), genres, exclude: history.exclude }, asked);
  const picks = distinct(await orNone(engine.recommend(ratings, wanted), asked), met, count);
  if (silent.length === 0) return picks;

  // A predicted rating rests on ratings alone.
  const ids = picks.map(({ item }) => item);
  const predictions = await engine.predict(history.ratings, ids);
  const deedOf = (id?: string) => silent.find((step) => step[1] === id)?.[0];
  return picks.map((pick, at) => {
    const deed = deedOf(pick.because[0]?.item);
    return { ...pick, ...predictions[at], deed, because: pick.because.filter(({ item }) => deedOf(item) === deed) };
  });
}

/** The picks, and the request that they answer. */
export function usePicks(steps: Step[], options: Options, asked: Asked): [picks?: Picked[], request?: string] {
  const { history } = useSession();
  const request = JSON.stringify([options.genres, options.count, asked]);
  const ask = async (engine: Engine): Promise<[Picked[], string]> => [
    await picksOf(engine, history, steps, options, asked),
    request,
  ];
  return useQuery(ask, [history, steps, request]) ?? [];
}

export function headingOf({ heading }: Options, picks: Picked[] | undefined): string {
  return heading || (picks?.[0]?.basis === "favourite" ? "Most people’s favourites" : "Picked for you");
}
