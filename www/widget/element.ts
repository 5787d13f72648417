/** `<rectree-widget>`: the element that wraps the frame. */
import type { Deed } from "../profile/trail.ts";
import { base, nearing, PATIENCE_MS, styleSheet, warnOfStrangers } from "./guest.ts";
import { optionsOf } from "./options.ts";
import {
  ATTRIBUTES,
  COMPACT_HEIGHT,
  DEEDS,
  FRAME_TITLE,
  frameAddress,
  HEIGHT,
  queryOf,
  RADIUS,
  type Report,
  type Update,
} from "./protocol.ts";
import type { RecTreeWidget, WidgetError } from "./types.ts";

const styles = styleSheet(
  `:host{display:block;width:100%;height:${HEIGHT}px;max-height:100%}:host([hidden]){display:none}` +
    `:host([layout=compact i]){height:${COMPACT_HEIGHT.off}px}:host([layout=compact i][images=on i]){height:${COMPACT_HEIGHT.on}px}` +
    `iframe,p{all:initial;display:block;box-sizing:border-box;width:100%;height:100%;border-radius:${RADIUS}px;color-scheme:light dark}` +
    "p{display:grid;place-content:center;padding:24px;border:1px solid #8886;background:Canvas;color:CanvasText;font:15px/1.5 system-ui;text-align:center}",
);

export class Widget extends HTMLElement {
  static observedAttributes = [...ATTRIBUTES, ...DEEDS];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #nearing = nearing(() => {
    this.#nearing.disconnect();
    this.#isNear = true;
    this.#open();
  });
  #isNear = false;
  #frame: HTMLIFrameElement | null = null;
  #report: Report | null = null;
  /** What the host was last told: null for nothing, and "" for ready. */
  #told: string | null = null;
  /** What the frame has yet to hear. */
  readonly #deeds: Update["deeds"] = [];

  get state(): RecTreeWidget["state"] {
    return this.#told === null ? "loading" : this.#told ? "error" : "ready";
  }

  static {
    // Each is a method and an attribute. Frameworks assign an attribute to the property of its name, if there is one.
    for (const deed of DEEDS) {
      Object.defineProperty(Widget.prototype, deed, {
        get(this: Widget) {
          return (id: unknown) => this.#note(deed, id);
        },
        set(this: Widget, ids: string | null) {
          this.setAttribute(deed, ids ?? "");
        },
      });
    }
  }

  connectedCallback(): void {
    this.#root.adoptedStyleSheets = [styles];
    addEventListener("message", this.#receive);
    this.#start();
    warnOfStrangers(this, Widget.observedAttributes);
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#receive);
    this.#nearing.disconnect();
    this.#close();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (name === "viewed" || name === "bought") {
      for (const id of after?.split(",") ?? []) if (id.trim()) this.#note(name, id);
    } else if (this.isConnected && (name === "data" || name === "images")) {
      // A new frame, as a new address in the old one would be a step in the host's history.
      this.#close();
      this.#start();
    } else {
      // Attributes that are set together are judged together.
      queueMicrotask(() => this.#update());
    }
  }

  get #query(): string {
    return queryOf(ATTRIBUTES, (name) => this.getAttribute(name));
  }

  #note(deed: Deed, id: unknown): void {
    if (typeof id !== "string" && typeof id !== "number") throw new TypeError(`${deed}() takes one item's id`);
    this.#deeds.push([deed, String(id)]);
    this.#deliver();
  }

  #start(): void {
    this.#isNear = false;
    this.#nearing.observe(this);
    this.#deliver();
  }

  /** Deeds do not wait for the element to be scrolled near, which it may never be. */
  #deliver(): void {
    queueMicrotask(() => this.#deeds.length > 0 && this.isConnected && this.#open());
  }

  #open(): void {
    if (!this.#frame) {
      const frame = document.createElement("iframe");
      frame.title = FRAME_TITLE;
      frame.referrerPolicy = "no-referrer";
      frame.src = frameAddress(this.#query, base.href) + (this.#isNear ? "" : "#asleep");
      frame.onload = () => setTimeout(() => this.#frame === frame && !this.#report && this.#giveUp(), PATIENCE_MS);
      this.#frame = frame;
      this.#root.replaceChildren(frame);
    }
    this.#update();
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
    const [query, deeds] = [this.#query, this.#deeds.splice(0)];
    const update: Update = { rectree: "attributes", query, deeds, page: document.baseURI, isNear: this.#isNear };
    this.#frame?.contentWindow?.postMessage(update, base.origin);
    if (report.rectree === "error") this.#tell({ code: report.code, message: report.message });
    if (report.rectree === "ready") {
      const { problem } = optionsOf(query, report.genres, report.verdict);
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
