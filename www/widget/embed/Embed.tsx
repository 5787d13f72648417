import { h, type JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Masthead } from "../../app/components/Masthead.tsx";
import { PageHead } from "../../app/components/PageHead.tsx";
import { dataFile } from "../../app/data-file.ts";
import { load } from "../../engine/browser.ts";
import { messageOf } from "../../engine/error.ts";
import type { Engine, Item } from "../../engine/types.ts";
import { type Fields, type Kind, type Made, madeOf, problemOf } from "./form.ts";
import { Settings } from "./Settings.tsx";
import { Snippet } from "./Snippet.tsx";

/** The page's own address names the data, as the full page's does, so that a link to it can. */
function useFields(): [Fields, (change: Fields) => void] {
  const [fields, set] = useState<Fields>({ data: new URLSearchParams(location.search).get("data") ?? "" });
  function change(changed: Fields): void {
    const data = changed.data?.trim();
    if (data !== undefined)
      history.replaceState(null, "", data ? `?${new URLSearchParams({ data })}` : location.pathname);
    // Other data has other genres and items.
    set({ ...fields, ...(data !== undefined && { genres: "", item: "" }), ...changed });
  }
  return [fields, change];
}

interface Opened {
  engine?: Engine;
  /** The data's best known item. */
  sample?: Item;
  /** Why the data cannot be loaded. */
  fault?: string;
}

function useData(name: string | undefined): Opened {
  const [opened, setOpened] = useState<Opened>({});
  useLayoutEffect(() => {
    const data = dataFile();
    setOpened(data ? {} : { fault: `data must be a file on ${location.origin}` });
    if (!data) return;
    let isCurrent = true;
    const loading = load({ data, prepareImports: false });
    loading
      .then(async (engine) => {
        const [first] = await engine.recommend([], { count: 1 });
        if (isCurrent) setOpened({ engine, sample: first });
      })
      .catch((error) => isCurrent && setOpened({ fault: messageOf(error) }));
    return () => {
      isCurrent = false;
      loading.then((engine) => engine.close()).catch(() => {});
    };
  }, [name]);
  return opened;
}

function useProblem(made: Made, engine: Engine | undefined): string | null {
  const [problem, setProblem] = useState<string | null>(null);
  useLayoutEffect(() => {
    let isCurrent = true;
    const give = (found: string | null) => isCurrent && setProblem(found);
    if (engine) problemOf(made, engine).then(give, () => give(null));
    else give(null);
    return () => {
      isCurrent = false;
    };
  }, [JSON.stringify(made), engine]);
  return problem;
}

/** The owners' page: set the options, see the element, copy the snippet. */
export function Embed(): JSX.Element {
  const [kind, setKind] = useState<Kind>("rate");
  const [fields, onChange] = useFields();
  const { engine, sample, fault } = useData(fields.data);
  const info = engine?.info;
  const made = madeOf(kind, fields, sample);
  function switchTo(next: Kind): void {
    setKind(next);
    // Images that were harmless in a strip must not be carried into a personal list.
    onChange({ images: undefined });
  }
  const problem = useProblem(made, engine);
  // A preview is no visit, so it remembers nothing.
  const { viewed: _, ...shown } = made.attributes;
  const { hostname, origin } = location;
  return (
    <>
      <Masthead home={`index.html${location.search}`} />
      <main>
        <PageHead title="Put it on your site">
          Two lines give any page a recommender. It needs no server, and neither your page nor its scripts can see what
          a visitor rates.
        </PageHead>
        <div class="with-side side-first">
          <Settings {...{ info, sample, kind, fields, onChange }} onKind={switchTo} />
          <div class="side">
            {!(kind === "strip" && (problem || !engine)) && h(made.tag, shown)}
            <Snippet made={made} problem={fault ?? problem} />
          </div>
        </div>
        <div class="notes">
          <section class="prose">
            <h2>Keep it on another origin</h2>
            <p>
              The widget is private because it comes from another origin than the page around it.{" "}
              <strong>On a page of {origin} itself, that wall is gone:</strong> every script there can read the ratings.
              Serve RecTree from a subdomain of its own.
            </p>
            {["localhost", "127.0.0.1"].includes(hostname) && (
              <p>The snippet names this computer. Publish the site first, and copy the snippet from there.</p>
            )}
            <p>
              If your page has a content security policy, add <code>{origin}</code> to <code>script-src</code> and{" "}
              <code>frame-src</code>. A strip also needs your images’ origin in <code>img-src</code>.
            </p>
          </section>
          <section class="prose">
            <h2>The data’s licence</h2>
            <p>
              {info ? info.credit || `This data set is called “${info.name}”.` : "It is shown once the data loads."}
            </p>
            {info && <p class="licence">{info.licence || "The file states no licence."}</p>}
          </section>
        </div>
      </main>
    </>
  );
}
