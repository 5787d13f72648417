/** A strip's cards. What comes from a catalogue is only ever set as text, or as an address that has been checked. */
import type { Card } from "./protocol.ts";

/** An element that the host can style as `::part(name)`. */
export function part<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.part.add(name);
  element.append(...children);
  return element;
}

export function plainCard({ texts }: Card): HTMLElement {
  const lines = ["title", "price", "detail", "summary"].flatMap((name) =>
    texts[name] ? part("span", name, texts[name]) : [],
  );
  const link = part("a", "link", ...lines);
  link.href = texts.link ?? "";
  if (texts.image) {
    const image = Object.assign(part("img", "image"), { alt: "", loading: "lazy", src: texts.image });
    image.onerror = () => {
      image.remove();
      link.className = "text";
    };
    link.prepend(image);
  } else link.className = "text";
  return link;
}

/** A copy of the owner's template, with each `data-field` filled. Without a card it is unseen, and only takes room. */
export function ownCard(template: HTMLTemplateElement, card: Card | undefined): HTMLElement {
  const copy = document.createElement("div");
  copy.append(document.importNode(template.content, true));
  if (!card) copy.style.visibility = "hidden";
  const texts = new Map(Object.entries(card?.texts ?? {}));
  for (const element of copy.querySelectorAll<HTMLElement>("[data-field]:not(script,style)")) {
    const name = element.dataset.field ?? "";
    const text = texts.get(name);
    if (element instanceof HTMLImageElement) {
      if (text && name === "image") element.src = text;
    } else if (element instanceof HTMLAnchorElement && name === "link") {
      if (text) element.href = text;
    } else element.textContent = text || "\u00a0";
  }
  return copy;
}
