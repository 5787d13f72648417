/** `widget.js`: the element that wraps the frame. It runs in the host's page, so it is trusted with nothing. */
import { optionsOf } from "./options.ts";
import {
  ATTRIBUTES,
  FRAME_TITLE,
  frameAddress,
  HEIGHT,
  queryOf,
  RADIUS,
  type Report,
  type Update,
} from "./protocol.ts";
import type { RecTreeWidget, WidgetError } from "./types.ts";

const TAG = "rectree-widget";
/** How long a frame that has loaded may take to say so. */
const PATIENCE_MS = 4000;

const script = (document.currentScript as HTMLScriptElement | null)?.src;
if (!script) throw new Error('RecTree\'s widget.js needs a plain <script src>, without type="module" or a bundler');
const base = new URL(script);

// Not a <style>, which the host's content security policy might refuse.
const styles = new CSSStyleSheet();
styles.replaceSync(
  `:host{display:block;width:100%;height:${HEIGHT}px;max-height:100%}:host([hidden]){display:none}` +
    `iframe,p{all:initial;display:block;box-sizing:border-box;width:100%;height:100%;border-radius:${RADIUS}px;color-scheme:light dark}` +
    "p{display:grid;place-content:center;padding:24px;border:1px solid #8886;background:Canvas;color:CanvasText;font:15px/1.5 system-ui;text-align:center}",
);

class Widget extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #nearing = new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && this.#open(), {
    rootMargin: "600px",
  });
  #frame: HTMLIFrameElement | null = null;
  #report: Report | null = null;
  /** What the host was last told: null for nothing, and "" for ready. */
  #told: string | null = null;

  get state(): RecTreeWidget["state"] {
    return this.#told === null ? "loading" : this.#told ? "error" : "ready";
  }

  connectedCallback(): void {
    this.#root.adoptedStyleSheets = [styles];
    addEventListener("message", this.#receive);
    this.#nearing.observe(this);
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#receive);
    this.#nearing.disconnect();
    this.#close();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after || !this.isConnected) return;
    if (name === "data") {
      // A new frame, as a new address in the old one would be a step in the host's history.
      this.#close();
      this.#nearing.observe(this);
    } else {
      // Attributes that are set together are judged together.
      queueMicrotask(() => this.#update());
    }
  }

  get #query(): string {
    return queryOf((name) => this.getAttribute(name));
  }

  #open(): void {
    this.#nearing.disconnect();
    const frame = document.createElement("iframe");
    frame.title = FRAME_TITLE;
    frame.referrerPolicy = "no-referrer";
    frame.src = frameAddress(this.#query, base.href);
    // A frame that is missing or blocked loads like any other.
    frame.onload = () => setTimeout(() => this.#frame === frame && !this.#report && this.#giveUp(), PATIENCE_MS);
    this.#frame = frame;
    this.#root.replaceChildren(frame);
  }

  #close(): void {
    this.#frame = this.#report = this.#told = null;
    this.#root.replaceChildren();
  }

  #giveUp(): void {
    const notice = document.createElement("p");
    notice.setAttribute("role", "alert");
    notice.textContent = `The recommendations could not be loaded from ${base.host}.`;
    this.#close();
    this.#root.append(notice);
    const message = `the frame did not start; it must be beside widget.js, and frame-src must allow ${base.origin}`;
    this.#tell({ code: "download-failed", message });
  }

  readonly #receive = ({ source, origin, data }: MessageEvent<Report | null>): void => {
    if (!source || source !== this.#frame?.contentWindow || origin !== base.origin || !data?.rectree) return;
    this.#report = data;
    this.#update();
  };

  #update(): void {
    const report = this.#report;
    if (!report) return;
    const update: Update = { rectree: "attributes", query: this.#query };
    this.#frame?.contentWindow?.postMessage(update, base.origin);
    if (report.rectree === "error") this.#tell({ code: report.code, message: report.message });
    if (report.rectree === "ready") {
      const { problem } = optionsOf(update.query, report.genres);
      this.#tell(problem ? { code: "bad-option", message: problem } : null);
    }
  }

  #tell(error: WidgetError | null): void {
    const news = error?.message ?? "";
    if (news === this.#told) return;
    this.#told = news;
    this.dispatchEvent(new CustomEvent(error ? "error" : "ready", { detail: error }));
  }
}

// A page with two widgets may well have the script twice.
if (!customElements.get(TAG)) customElements.define(TAG, Widget);
