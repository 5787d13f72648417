/** What the two elements share as guests in another site's page. */
import type { WidgetError } from "./types.ts";

const script = (document.currentScript as HTMLScriptElement | null)?.src;
if (!script) throw new Error('RecTree\'s widget.js needs a plain <script src>, without type="module" or a bundler');

/** The address of `widget.js`, beside which the rest is. */
export const base = new URL(script);

/** How long a frame that has loaded may take to say so. One that is missing or blocked loads like any other. */
export const PATIENCE_MS = 4000;

/** Attributes that any element may have but that are not among its properties, and those of frameworks. */
const FOREIGN = /^(class|is|tabindex|exportparts|item(prop|scope|type|id|ref)|(?!item|data-item).*[-:@_.].*)$/;

/** Not a `<style>`, which the host's content security policy might refuse. */
export function styleSheet(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

/** Calls `act` when an element that it observes comes within a short scroll of the window. */
export function nearing(act: () => void): IntersectionObserver {
  return new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && act(), {
    rootMargin: "600px",
  });
}

/** Tells the host's scripts, and the owner in the console. */
export function complain(element: Element, kind: "error" | "warning", detail: WidgetError): void {
  console.warn(`<${element.localName}>: ${detail.message}`);
  element.dispatchEvent(new CustomEvent(kind, { detail }));
}

/** A misspelt attribute stops nothing, as it may also be some other script's. */
export function warnOfStrangers(element: Element, known: readonly string[]): void {
  for (const name of element.getAttributeNames()) {
    if (known.includes(name) || name in HTMLElement.prototype || FOREIGN.test(name)) continue;
    const message = `there is no attribute "${name}"; the attributes are ${known.join(", ")}`;
    complain(element, "warning", { code: "bad-option", message });
  }
}
