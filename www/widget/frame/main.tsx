import { type JSX, render } from "preact";
import { dataFile } from "../../app/data-file.ts";
import { ATTRIBUTES } from "../protocol.ts";
import { Frame, Refusal } from "./Frame.tsx";
import { useHost } from "./host.ts";
import { trailFor } from "./use-trail.ts";
import "../../app/styles/index.css";
import "./frame.css";
import "./views.css";
import "./compact.css";

const data = dataFile();
const trail = data && trailFor(data);

function Root(): JSX.Element | null {
  const host = useHost(trail);
  if (!data || !trail) return <Refusal host={host} />;
  return host.isNear ? <Frame data={data} host={host} trail={trail} /> : null;
}

// A plain iframe has no element to say this.
for (const name of new URLSearchParams(location.search).keys()) {
  const known: readonly string[] = ATTRIBUTES;
  if (!known.includes(name)) console.warn(`RecTree: there is no option "${name}"; the options are ${known.join(", ")}`);
}

const root = document.getElementById("app");
if (root) render(<Root />, root);
