import { render } from "preact";
import { defaultData } from "../engine/default-data.ts";
import { receiveCarried } from "../profile/carry.ts";
import { App } from "./App.tsx";
import { dataFile } from "./data-file.ts";
import { fetchImportTools } from "./import-tools.ts";
import { openProfile } from "./session.ts";
import type { Started } from "./start-engine.ts";
import "./styles/index.css";

/** Keeps a copy of the site for use offline. The page works the same without one. */
async function keepOffline(): Promise<void> {
  await navigator.serviceWorker.register("service-worker.js");
  (await navigator.serviceWorker.ready).active?.postMessage("snapshot");
}

const data = dataFile() ?? defaultData;
const profile = openProfile(data);

// Not in the widget, whose host would learn from the browser's question that something had been rated.
addEventListener("beforeunload", (event) => {
  const { problem, undoLabel } = profile.state;
  if (problem && undoLabel) event.preventDefault();
});

function afterFirstList({ engine, isOnCopy }: Started): void {
  // In this order, the snapshot finds the importer in the browser's cache.
  fetchImportTools(engine)
    // A data file that has just failed must not replace the copy that works.
    .then(isOnCopy ? null : keepOffline)
    .catch(() => {});
}

const root = document.getElementById("app");
if (root) render(<App data={data} profile={profile} carried={receiveCarried()} onSettled={afterFirstList} />, root);
