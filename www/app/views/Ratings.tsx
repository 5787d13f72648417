import type { JSX } from "preact";
import { EntryList } from "../components/EntryList.tsx";
import { Icon } from "../components/Icon.tsx";
import { Insight } from "../components/Insight.tsx";
import { PageHead } from "../components/PageHead.tsx";
import { YourData } from "../components/YourData.tsx";
import { useSession } from "../session.ts";

export function Ratings(): JSX.Element {
  return (
    <>
      <PageHead title={`My ${useSession().words.rating}s`} />
      <div class="with-side side-first">
        <div class="side">
          <a class="button" href="#/import">
            <Icon name="in" /> Import a file
          </a>
          <Insight />
          <YourData />
        </div>
        <EntryList />
      </div>
    </>
  );
}
