import type { JSX } from "preact";
import { Disagreements } from "../components/Disagreements.tsx";
import { Empty } from "../components/Empty.tsx";
import { Leanings } from "../components/Leanings.tsx";
import { PageHead } from "../components/PageHead.tsx";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted, estimate, unitsOf } from "../words.ts";

/** With fewer ratings than this, the charts say more about chance than about the visitor. */
const TELLING = 30;

export function Taste(): JSX.Element {
  const { history, info, words } = useSession();
  const taste = useQuery((engine) => engine.taste(history.ratings), [history]);
  const { scale } = info;
  if (!taste || !scale) {
    return (
      <>
        <PageHead title="Your taste" />
        {taste === null && (
          <Empty title="Nothing to compare yet">
            <a class="button primary" href="#/">
              Rate a few {words.plural}
            </a>
          </Empty>
        )}
      </>
    );
  }

  const { genres, tags, people, decades, languages } = taste;
  const charts = Object.entries({ Tags: tags, People: people, Genres: genres, Decades: decades, Languages: languages })
    // A group that holds every rating cannot lean.
    .filter(([, groups]) => groups.some(({ count }) => count < taste.count));
  const longest = Math.max(...charts.flatMap(([, groups]) => groups.map(({ lean }) => Math.abs(lean))));
  return (
    <>
      <PageHead title="Your taste">
        Over {counted(taste.count, "rating")}, you give {estimate(Math.abs(taste.bias), scale, 1)} {unitsOf(scale)}{" "}
        {taste.bias < 0 ? "less" : "more"} than the crowd. The bars show where you go above or below that.{" "}
        {taste.count < TELLING && "With so few, take them lightly."}
      </PageHead>
      <div class="charts">
        {charts.map(([title, groups]) => (
          <Leanings key={title} title={title} groups={groups} longest={longest} scale={scale} />
        ))}
        <Disagreements items={taste.disagreements} scale={scale} />
      </div>
      <p class="quiet chart-note">
        A bar needs three ratings, and is shortened where it has few. For a {words.noun} that is marked “Estimated”, the
        crowd’s rating is an estimate too.
      </p>
    </>
  );
}
