import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Masthead } from "../app/components/Masthead.tsx";
import { PageHead } from "../app/components/PageHead.tsx";
import { useRoute } from "../app/route.ts";
import type { Chosen } from "./form.ts";
import { Report, warningsOf } from "./Report.tsx";
import { Settings } from "./Settings.tsx";
import { TableReports } from "./TableReports.tsx";
import { Tables } from "./Tables.tsx";
import { Trial } from "./Trial.tsx";
import { type Reading, usePack } from "./use-pack.ts";

/** The site owner's page: tables in, a `.rtree` file out. */
export function Packer(): JSX.Element {
  const [chosen, setChosen] = useState<Chosen[]>([]);
  const [{ progress, packed, error, previews }, start, forget] = usePack();
  const [reading, setReading] = useState<Reading>({});
  const form = useRef<HTMLFormElement>(null);
  const fields = useRef(new FormData());
  const route = useRoute();

  // The trial is a step in the Back list, so that going back from it leads here and keeps the files.
  const isTrying = location.hash !== "";
  useEffect(() => {
    if (!isTrying) document.title = "Pack your own data · RecTree";
    scrollTo(0, 0);
  }, [isTrying]);

  function packWith(files: Chosen[], how: Reading): void {
    history.replaceState(null, "", location.pathname);
    setChosen(files);
    setReading(how);
    if (form.current) fields.current = new FormData(form.current);
    start(files, fields.current, how);
  }

  function choose(files: Chosen[]): void {
    // Roles hold only for the file that they were chosen in, and for what it then was.
    const kept = files.filter((file) => chosen.includes(file));
    const holds = (choice: string) =>
      kept.some(({ file }) => [":", "/"].some((mark) => choice.startsWith(file.name + mark)));
    packWith(files, {
      encoding: kept.length > 0 ? reading.encoding : undefined,
      columns: { roles: reading.columns?.roles?.filter(holds) },
    });
  }

  function leaveTrial(): void {
    history.pushState(null, "", location.pathname);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  if (isTrying && packed) return <Trial packed={packed} route={route} onBack={leaveTrial} />;
  const isOutdated = chosen.length > 0 && !progress && !packed && !error;
  return (
    <>
      <Masthead home="./" />
      <main>
        <PageHead title="Pack your own data">
          Turn a table of ratings, likes or purchases into the one file that a RecTree site serves. Your tables are read
          on this device and sent nowhere.
        </PageHead>
        <div class="with-side">
          <div class="report">
            <Tables chosen={chosen} onChosen={choose} />
            <div role="status" class={progress || isOutdated ? "job" : "job silent"}>
              {progress && (
                <p>
                  <span>{STAGES[progress.stage]}</span> <progress aria-label="Packing" value={progress.share} />
                </p>
              )}
              {packed && (
                <span class="hidden">
                  {warningsOf(packed).length > 0 ? "The file is packed, with warnings" : "The file is ready"}
                </span>
              )}
              {isOutdated && <p>The settings have changed: pack again.</p>}
            </div>
            {error && (
              <div class="panel refusal" role="alert">
                <h2>Not packed yet</h2>
                <p>{error}</p>
              </div>
            )}
            {packed && <Report packed={packed} onTry={() => location.assign("#/")} />}
            <TableReports
              previews={previews}
              tables={packed?.tables ?? []}
              isAsking={error !== undefined}
              reading={reading}
              onReading={(how) => packWith(chosen, how)}
            />
          </div>
          {/* A file that was packed under other settings, such as with exact histories, must not stay on offer. */}
          <form
            ref={form}
            class="panel"
            aria-labelledby="settings"
            onInput={forget}
            onSubmit={(event) => {
              event.preventDefault();
              choose(chosen);
            }}
          >
            <Settings first={fields.current} />
            <button type="submit" class="button primary" disabled={chosen.length === 0}>
              Pack again
            </button>
          </form>
        </div>
      </main>
      <footer>
        <a href="./">RecTree</a>
        <a href="embed.html">Put it on your site</a>
      </footer>
    </>
  );
}

const STAGES = {
  reading: "Reading the tables…",
  tuning: "Tuning the model to the data…",
  cutting: "Cutting to the size…",
  mixing: "Mixing the histories…",
  writing: "Compressing…",
  scoring: "Scoring on held-out orders…",
};
