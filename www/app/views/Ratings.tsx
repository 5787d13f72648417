import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { EntryList } from "../components/EntryList.tsx";
import { Icon } from "../components/Icon.tsx";
import { Insight } from "../components/Insight.tsx";
import { PageHead } from "../components/PageHead.tsx";
import { YourData } from "../components/YourData.tsx";
import { useSession } from "../session.ts";

export function Ratings(): JSX.Element {
  const { info, words } = useSession();
  const side = useRef<HTMLDivElement>(null);
  const actions = (
    <>
      {info.scale && (
        <a class="button" href="#/taste">
          Your taste
        </a>
      )}
      <a class="button" href="#/import">
        <Icon name="in" /> Import a file
      </a>
      <button type="button" class="button to-side" onClick={() => side.current?.focus()}>
        Backups
      </button>
    </>
  );
  return (
    <>
      <PageHead title={`My ${words.rating}s`} actions={actions} />
      <div class="with-side">
        <EntryList />
        <div class="side" ref={side} tabIndex={-1}>
          <YourData />
          <Insight />
        </div>
      </div>
    </>
  );
}
