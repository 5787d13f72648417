import type { JSX } from "preact";
import { PageHead } from "../components/PageHead.tsx";
import { Row } from "../components/Row.tsx";
import { TreeMap } from "../components/TreeMap.tsx";
import { layOut } from "../components/tree-layout.ts";
import { useKept } from "../memory.ts";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";
import { counted } from "../words.ts";

export function Tree(): JSX.Element {
  const { history, info, words, subjectOf } = useSession();
  const [chosen, choose] = useKept<number | null>("branch", null);
  const layout = useQuery(async (engine) => layOut(await engine.tree(history.ratings)), [history]);
  const own = layout?.branches.filter(({ lit }) => lit).at(-1);
  const branch = layout?.branches.find(({ id }) => id === chosen) ?? own;
  const favourites = useQuery(
    async (engine) => (branch ? engine.favourites(branch.id, { count: 7 }) : []),
    [branch?.id],
  );

  return (
    <>
      <PageHead title="The tree of taste">
        {counted(info.users, "person", "people")}, split in two again and again by their taste in {words.plural}.{" "}
        {own?.from
          ? "Your path is lit, and moves as you go on."
          : `${words.rate} any ${words.noun} to light your path.`}
      </PageHead>
      {layout && branch && (
        <div class="with-side">
          <TreeMap layout={layout} selected={branch} onSelect={choose} />
          <section class="side panel" aria-labelledby="branch">
            <p class="eyebrow">
              {branch.from && branch === own ? "Your branch · " : ""}
              {counted(branch.users, "person", "people")}
            </p>
            <h2 id="branch" aria-live="polite">
              {branch.signature.map(({ title }) => title).join(" · ") || "Everyone"}
            </h2>
            <p class="quiet">{branch.facets.map(({ name }) => name).join(" · ")}</p>
            {/* Rating one of these moves the path, which must not take the list from under the pointer. */}
            <ul
              aria-label="The branch’s favourites"
              onFocusIn={() => choose(branch.id)}
              onPointerDown={() => choose(branch.id)}
            >
              {favourites?.map((item) => (
                <Row key={item.item} item={item} subject={subjectOf(item)} />
              ))}
            </ul>
          </section>
        </div>
      )}
    </>
  );
}
