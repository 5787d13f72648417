import { render } from "preact";
import { defaultData } from "../engine/assets.ts";
import { App } from "./App.tsx";
import { dataFile } from "./data-file.ts";
import { openProfile } from "./session.ts";
import "./styles/index.css";

/** Keeps a copy of the site for use offline. The page works the same without one. */
async function keepOffline(): Promise<void> {
  await navigator.serviceWorker.register("service-worker.js");
  (await navigator.serviceWorker.ready).active?.postMessage("snapshot");
}

function afterFirstList(): void {
  keepOffline().catch(() => {});
}

const data = dataFile() ?? defaultData;
const root = document.getElementById("app");
if (root) render(<App data={data} profile={openProfile(data)} onSettled={afterFirstList} />, root);
