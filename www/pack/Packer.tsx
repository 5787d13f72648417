import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Masthead } from "../app/components/Masthead.tsx";
import { PageHead } from "../app/components/PageHead.tsx";
import { useRoute } from "../app/route.ts";
import type { Chosen } from "./form.ts";
import { Report } from "./Report.tsx";
import { Settings } from "./Settings.tsx";
import { Tables } from "./Tables.tsx";
import { Trial } from "./Trial.tsx";
import { usePack } from "./use-pack.ts";

/** The site owner's page: tables in, a `.rtree` file out. */
export function Packer(): JSX.Element {
  const [chosen, setChosen] = useState<Chosen[]>([]);
  const [{ progress, packed, error }, start, forget] = usePack();
  const [isTrying, setTrying] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const fields = useRef(new FormData());
  const route = useRoute();

  function choose(next: Chosen[]): void {
    setChosen(next);
    if (form.current) fields.current = new FormData(form.current);
    start(next, fields.current);
  }

  function showTrial(isShown: boolean): void {
    history.replaceState(null, "", location.pathname);
    dispatchEvent(new HashChangeEvent("hashchange"));
    document.title = "Pack your own data · RecTree";
    setTrying(isShown);
    scrollTo(0, 0);
  }

  if (isTrying && packed) return <Trial packed={packed} route={route} onBack={() => showTrial(false)} />;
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
            <div role="status" class="job">
              {progress && (
                <p>
                  <span>{STAGES[progress.stage]}</span> <progress aria-label="Packing" value={progress.share} />
                </p>
              )}
              {packed && <span class="hidden">The file is ready</span>}
              {chosen.length > 0 && !progress && !packed && !error && <p>The settings have changed: pack again.</p>}
            </div>
            {error && (
              <div class="panel refusal" role="alert">
                <h2>Not packed yet</h2>
                <p>{error}</p>
              </div>
            )}
            {packed && <Report packed={packed} onTry={() => showTrial(true)} />}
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
