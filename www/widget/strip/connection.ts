/**
 * Reaches the engine that a page's strips share. It runs in the page itself where the site's headers and the host's
 * policy allow that, and otherwise in a hidden frame, which needs no more of them than the widget does.
 */
import { base, PATIENCE_MS } from "../guest.ts";
import type { Answer, Question } from "./protocol.ts";

let frame: Promise<HTMLIFrameElement> | undefined;
let isFrameInUse = false;

async function askFrame(question: Question): Promise<Answer | null> {
  frame ??= new Promise((resolve) => {
    const element = document.createElement("iframe");
    element.style.setProperty("display", "none", "important");
    element.referrerPolicy = "no-referrer";
    element.src = new URL("strip-frame.html", base).href;
    element.onload = () => resolve(element);
    // Beside the body, which some sites replace as they go from page to page.
    document.documentElement.append(element);
  });
  const { port1, port2 } = new MessageChannel();
  (await frame).contentWindow?.postMessage(question, base.origin, [port2]);
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS, null);
    port1.onmessage = ({ data }: MessageEvent<Answer | null>) => {
      isFrameInUse = true;
      clearTimeout(timer);
      if (data) resolve(data);
    };
  });
}

function askHere(question: Question): Promise<Answer | null> {
  return import(/* @vite-ignore */ new URL("strip-engine.js", base).href).then(
    ({ answer }: typeof import("./lists.ts")) => answer(question),
    () => null,
  );
}

export async function ask(question: Question): Promise<Answer> {
  const here = isFrameInUse ? null : await askHere(question);
  if (here && !here.mayBeBlocked) return here;
  const message = `${here?.error?.message ?? "the engine did not start"}; frame-src must allow ${base.origin}`;
  return (await askFrame(question)) ?? { cards: [], error: { code: "download-failed", message } };
}
