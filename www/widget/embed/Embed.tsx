import { h, type JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Masthead } from "../../app/components/Masthead.tsx";
import { PageHead } from "../../app/components/PageHead.tsx";
import { dataFile } from "../../app/data-file.ts";
import { load } from "../../engine/browser.ts";
import type { Info } from "../../engine/types.ts";
import type { WidgetAttributes } from "../types.ts";
import { Settings } from "./Settings.tsx";
import { Snippet } from "./Snippet.tsx";

/** The page's own address names the data, as the full page's does, so that a link to it can. */
function useAttributes(): [WidgetAttributes, (change: WidgetAttributes) => void] {
  const [attributes, set] = useState<WidgetAttributes>({
    data: new URLSearchParams(location.search).get("data") ?? "",
  });
  function change(changed: WidgetAttributes): void {
    const data = changed.data?.trim();
    if (data !== undefined)
      history.replaceState(null, "", data ? `?${new URLSearchParams({ data })}` : location.pathname);
    // Other data has other genres.
    set({ ...attributes, ...(data !== undefined && { genres: "" }), ...changed });
  }
  return [attributes, change];
}

/** What the data file says of itself. Undefined if it cannot be loaded, and then the widget says why. */
function useInfo(name: string | undefined): Info | undefined {
  const [loaded, setLoaded] = useState<Record<string, Info>>({});
  const data = useMemo(dataFile, [name])?.href;
  useEffect(() => {
    if (!data) return;
    load({ data, prepareImports: false }).then(
      (engine) => {
        setLoaded((known) => ({ ...known, [data]: engine.info }));
        engine.close();
      },
      () => {},
    );
  }, [data]);
  return data ? loaded[data] : undefined;
}

/** The owners' page: set the options, see the widget, copy the snippet. */
export function Embed(): JSX.Element {
  const [attributes, onChange] = useAttributes();
  const info = useInfo(attributes.data);
  const { hostname, origin } = location;
  return (
    <>
      <Masthead home="index.html" />
      <main>
        <PageHead title="Put it on your site">
          Two lines give any page a recommender. It needs no server, and neither your page nor its scripts can see what
          a visitor rates.
        </PageHead>
        <div class="with-side side-first">
          <Settings info={info} attributes={attributes} onChange={onChange} />
          <div class="side">
            {h("rectree-widget", { ...attributes })}
            <Snippet attributes={attributes} />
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
              <code>frame-src</code>.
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
