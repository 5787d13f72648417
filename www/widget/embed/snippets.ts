/** What an owner pastes. */
import { ATTRIBUTES, COMPACT_HEIGHT, FRAME_TITLE, frameAddress, HEIGHT, queryOf, RADIUS } from "../protocol.ts";
import type { Made } from "./form.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };

function markup(tag: string, attributes: Record<string, string>): string {
  const escaped = (text: string) => text.replace(/[&"<>]/g, (sign) => ENTITIES[sign] ?? sign);
  const pairs = Object.entries(attributes).map(([name, value]) =>
    value ? ` ${name}="${escaped(value)}"` : ` ${name}`,
  );
  return `<${tag}${pairs.join("")}></${tag}>`;
}

export function elementSnippet({ tag, attributes }: Made): string {
  const src = new URL("widget.js", location.href).href;
  // A strip takes its room before the page is first drawn only if its script is not `async`.
  return `${markup("script", tag === "rectree-strip" ? { src } : { async: "", src })}\n${markup(tag, attributes)}`;
}

export function frameSnippet({ attributes }: Made): string {
  const query = queryOf(ATTRIBUTES, (name) => attributes[name]);
  return markup("iframe", {
    src: frameAddress(query, location.href),
    title: FRAME_TITLE,
    width: "100%",
    height: String(attributes.layout ? COMPACT_HEIGHT[attributes.images ? "on" : "off"] : HEIGHT),
    loading: "lazy",
    referrerpolicy: "no-referrer",
    style: `border: 0; border-radius: ${RADIUS}px`,
  });
}
