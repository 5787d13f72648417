import type { ComponentChildren, JSX } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/types.ts";
import type { Profile } from "../profile/profile.ts";
import { AskingContext } from "./ask/asked.ts";
import { useAsking } from "./ask/use-asking.ts";
import { NO_FILTERS } from "./components/Filters.tsx";
import { ItemDialog } from "./components/ItemDialog.tsx";
import { Masthead } from "./components/Masthead.tsx";
import { PageHead } from "./components/PageHead.tsx";
import { Search, type SearchRequest } from "./components/Search.tsx";
import { SkipLinks } from "./components/SkipLinks.tsx";
import { StorageWarning } from "./components/StorageWarning.tsx";
import { Toast } from "./components/Toast.tsx";
import { Waiting } from "./components/Whole.tsx";
import { useKept } from "./memory.ts";
import { closeItem, type Route } from "./route.ts";
import { type Notice, SessionContext, useNewSession } from "./session.ts";
import { useDropped } from "./use-dropped.ts";
import { usePlace } from "./use-place.ts";
import { About } from "./views/About.tsx";
import { Home } from "./views/Home.tsx";
import { Import } from "./views/Import.tsx";
import { Night } from "./views/Night.tsx";
import { Ratings } from "./views/Ratings.tsx";
import { Shelves } from "./views/Shelves.tsx";
import { Taste } from "./views/Taste.tsx";
import { Tree } from "./views/Tree.tsx";

/** The views that work on the start of the data file. The others wait for all of it. */
const EARLY_VIEWS = ["", "shelves", "ratings"];

interface Props {
  engine: Engine;
  profile: Profile;
  route: Route;
  /** The address at which others can open this page. A trial has none. */
  page?: URL;
  fail(error: unknown): void;
  /** Warnings, shown above every view. */
  children?: ComponentChildren;
}

export function Site({ engine, profile, route, page, fail, children }: Props): JSX.Element {
  const [notice, notify] = useState<Notice | null>(null);
  const [sought, seek] = useState<SearchRequest | null>(null);
  const [filters, setFilters] = useKept("filters", NO_FILTERS);
  const session = useNewSession(engine, profile, { notify, fail });
  const { info, words } = session;
  const asking = useAsking(filters.asked, (asked) => {
    setFilters({ ...filters, asked });
    closeItem();
    if (route.view !== "") location.hash = "#/";
  });

  const [files, setFiles] = useState<File[]>([]);
  const isNight = route.view === "night";
  const takeFiles = useCallback(
    (dropped: File[]) => {
      setFiles(dropped);
      if (!isNight) location.hash = "#/import";
    },
    [isNight],
  );
  const isOver = useDropped(takeFiles);

  const home = { path: "", name: "For you", content: <Home filters={filters} onFilters={setFilters} /> };
  const views = [
    home,
    { path: "shelves", name: "Shelves", content: <Shelves /> },
    { path: "tree", name: "The tree", content: <Tree /> },
    { path: "ratings", name: `My ${words.rating}s`, content: <Ratings /> },
    {
      path: "night",
      name: words.night,
      content: <Night files={files} onFiles={setFiles} />,
    },
  ];
  const about = { path: "about", name: "About", content: <About /> };
  const importing = {
    path: "import",
    name: "Import",
    content: <Import files={files} onFiles={setFiles} isOver={isOver} />,
  };
  const taste = info.scale ? [{ path: "taste", name: "Your taste", content: <Taste /> }] : [];
  const view = [...views, ...taste, about, importing].find(({ path }) => path === route.view) ?? home;

  const main = useRef<HTMLElement>(null);
  usePlace(route.step, main);
  useLayoutEffect(() => {
    document.title = `${view.name} · RecTree`;
  }, [view.name]);

  const skips: [string, string][] = [["the content", "main"]];
  if (view === home) skips.push(["the recommendations", "#listing"]);
  const toast = <Toast notice={notice} />;
  return (
    <SessionContext.Provider value={session}>
      <AskingContext.Provider value={asking}>
        <Masthead first={<SkipLinks to={skips} />}>
          <nav aria-label="Main">
            {views.map(({ path, name }) => (
              <a key={path} href={`#/${path}`} aria-current={path === view.path ? "page" : undefined}>
                {name}
              </a>
            ))}
          </nav>
          <Search request={sought} />
        </Masthead>
        <main ref={main} tabIndex={-1}>
          <StorageWarning />
          {children}
          {engine.isEarly && !EARLY_VIEWS.includes(view.path) ? (
            <>
              <PageHead title={view.name} />
              <Waiting />
            </>
          ) : (
            view.content
          )}
        </main>
        <footer>
          <p>{info.credit}</p>
          <a href="#/about">Privacy and licence</a>
          <a href={`embed.html${location.search}`}>Put it on your site</a>
          <a href="pack.html">Pack your own data</a>
        </footer>
        {/* Everything outside an open dialog is inert, so the offer to undo moves inside it. */}
        {route.item === null ? (
          toast
        ) : (
          <ItemDialog id={route.item} page={page} onClose={closeItem} onSearch={seek}>
            {toast}
          </ItemDialog>
        )}
      </AskingContext.Provider>
    </SessionContext.Provider>
  );
}
