import { render } from "preact";
import { defaultData } from "../engine/assets.ts";
import type { Engine } from "../engine/types.ts";
import { App } from "./App.tsx";
import { dataFile } from "./data-file.ts";
import { fetchImportTools } from "./import-tools.ts";
import { openProfile } from "./session.ts";
import "./styles/index.css";

/** Keeps a copy of the site for use offline. The page works the same without one. */
async function keepOffline(): Promise<void> {
  await navigator.serviceWorker.register("service-worker.js");
  (await navigator.serviceWorker.ready).active?.postMessage("snapshot");
}

const data = dataFile() ?? defaultData;
const profile = openProfile(data);

function afterFirstList(engine: Engine): void {
  // In this order, the snapshot finds the importer in the browser's cache.
  fetchImportTools(engine, profile)
    .then(keepOffline)
    .catch(() => {});
}

const root = document.getElementById("app");
if (root) render(<App data={data} profile={profile} onSettled={afterFirstList} />, root);
