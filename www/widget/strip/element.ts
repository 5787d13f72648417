/** `<rectree-strip>`: a list about the page, and not about its reader, drawn in the host's own document. */
import { attributesIn } from "../attributes.ts";
import { base, complain, nearing, styleSheet, warnOfStrangers } from "../guest.ts";
import { queryOf } from "../protocol.ts";
import type { RecTreeStrip, StripItem } from "../types.ts";
import { ownCard, part, plainCard } from "./cards.ts";
import { ask } from "./connection.ts";
import { type Answer, type Card, STRIP_ATTRIBUTES, STRIP_COUNT } from "./protocol.ts";
import css from "./strip.css?inline";

const styles = styleSheet(css);

export class Strip extends HTMLElement {
  static observedAttributes = STRIP_ATTRIBUTES;

  readonly #list = part("ul", "list");
  /** The owner's children, such as a heading, and the list. */
  readonly #box = document.createElement("div");
  readonly #nearing = nearing(() => this.#load());
  /** A strip with nothing to show gives up its room only below the window, so that nothing moves under the reader. */
  readonly #leaving = new IntersectionObserver((seen) => {
    const isBelow = seen.some((entry) => !entry.isIntersecting && entry.boundingClientRect.top > 0);
    if (isBelow && this.#box.className === "empty") this.#box.className = "gone";
  });
  #answer: Answer | null = null;
  #isCurrent = false;

  constructor() {
    super();
    const [root, slot] = [this.attachShadow({ mode: "open" }), document.createElement("slot")];
    // The parser adds a template after the element has been connected.
    slot.onslotchange = () => this.#list.className && this.querySelector("template") && this.#draw();
    root.adoptedStyleSheets = [styles];
    root.append(this.#box);
    this.#box.append(slot, this.#list);
  }

  get state(): RecTreeStrip["state"] {
    return !this.#isCurrent ? "loading" : this.#answer?.error ? "error" : "ready";
  }

  get items(): StripItem[] {
    return this.#answer?.cards.map(({ item }) => item) ?? [];
  }

  connectedCallback(): void {
    this.#draw();
    document.addEventListener("readystatechange", this.#reveal);
    if (!this.#isCurrent) this.#nearing.observe(this);
    warnOfStrangers(this, STRIP_ATTRIBUTES);
  }

  disconnectedCallback(): void {
    document.removeEventListener("readystatechange", this.#reveal);
    this.#nearing.disconnect();
    this.#leaving.disconnect();
  }

  /** The last cards stay until the next have come. */
  attributeChangedCallback(_: string, before: string | null, after: string | null): void {
    if (before === after) return;
    this.#isCurrent = false;
    if (this.isConnected) this.#nearing.observe(this);
  }

  /** While the page is being parsed, a heading may yet come and push the empty places down, so they are not shown. */
  readonly #reveal = (): void => {
    this.#list.style.visibility = document.readyState === "loading" && !this.#answer ? "hidden" : "";
  };

  get #query(): string {
    return queryOf(STRIP_ATTRIBUTES, (name) => this.getAttribute(name));
  }

  async #load(): Promise<void> {
    this.#nearing.disconnect();
    const query = this.#query;
    const language = this.closest<HTMLElement>("[lang]")?.lang ?? "";
    const answer = await ask({ query, site: base.href, page: document.baseURI, language });
    if (query !== this.#query) return;
    [this.#answer, this.#isCurrent] = [answer, true];
    this.#draw();
    if (answer.error) complain(this, "error", answer.error);
    else this.dispatchEvent(new CustomEvent("ready"));
  }

  #draw(): void {
    const { count, text } = attributesIn(this.#query);
    const [places, cards] = [count(STRIP_COUNT), this.#answer?.cards ?? []];
    const template = this.querySelector("template");
    for (const copy of this.querySelectorAll(":scope>[slot^=card-]")) copy.remove();

    // Empty places hold the room of the cards that are to come, and of a grid's last rows.
    const length = cards.length > 0 && text("layout").toLowerCase() !== "grid" ? cards.length : places;
    this.#list.replaceChildren(...Array.from({ length }, (_, at) => this.#place(at, cards[at], template)));
    this.#list.className = template ? "" : this.#answer ? "plain" : "plain waiting";
    this.#list.style.setProperty("--strip-count", String(places));
    this.#reveal();

    const isEmpty = this.#answer !== null && cards.length === 0;
    if (!isEmpty || !this.#box.className) this.#box.className = isEmpty ? "empty" : "";
    this.#leaving.disconnect();
    if (isEmpty) this.#leaving.observe(this);
  }

  #place(position: number, card: Card | undefined, template: HTMLTemplateElement | null): HTMLElement {
    const place = part("li", "card");
    if (template) {
      const [copy, slot] = [ownCard(template, card), document.createElement("slot")];
      copy.slot = slot.name = `card-${position}`;
      // A child of the element, so that the host's styles reach it.
      this.append(copy);
      place.append(slot);
    } else if (card) place.append(plainCard(card));
    if (!card) place.setAttribute("aria-hidden", "true");
    place.onclick = (click) => {
      if (!card || !(click.target as Element).closest("a,button")) return;
      const pick = new CustomEvent("pick", { bubbles: true, cancelable: true, detail: { ...card.item, position } });
      if (!this.dispatchEvent(pick)) click.preventDefault();
    };
    return place;
  }
}
