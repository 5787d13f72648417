import { Fragment, type JSX } from "preact";
import { ItemLink } from "../components/ItemLink.tsx";
import { useSession } from "../session.ts";
import { useQuery } from "../use-query.ts";

/** How an item is joined to one that the visitor loved, by people who worked on both or with each other. */
export function Chain({ id, onPerson }: { id: string; onPerson(name: string): void }): JSX.Element | null {
  const { history } = useSession();
  const steps = useQuery((engine) => engine.chain(history.ratings, id), [id, history]);
  if (!steps?.length) return null;
  return (
    <p class="chain">
      {steps.map(({ from, person }, place) => (
        <Fragment key={from.item}>
          {place === 0 ? "You loved " : ", who worked on "}
          <ItemLink item={from} />
          {place === 0 ? ", which had " : " with "}
          <button type="button" class="name" onClick={() => onPerson(person)}>
            {person}
          </button>
        </Fragment>
      ))}
      , who worked on this.
    </p>
  );
}
