/** What an owner pastes. */
import { ATTRIBUTES, FRAME_TITLE, frameAddress, HEIGHT, queryOf, RADIUS } from "../protocol.ts";
import type { WidgetAttributes } from "../types.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };

function markup(tag: string, attributes: Record<string, string>): string {
  const escaped = (text: string) => text.replace(/[&"<>]/g, (sign) => ENTITIES[sign] ?? sign);
  const pairs = Object.entries(attributes).map(([name, value]) =>
    value ? ` ${name}="${escaped(value)}"` : ` ${name}`,
  );
  return `<${tag}${pairs.join("")}></${tag}>`;
}

export function elementSnippet(attributes: WidgetAttributes): string {
  const script = markup("script", { async: "", src: new URL("widget.js", location.href).href });
  const given = ATTRIBUTES.map((name) => [name, attributes[name]?.trim()]).filter(([, value]) => value);
  return `${script}\n${markup("rectree-widget", Object.fromEntries(given))}`;
}

export function frameSnippet(attributes: WidgetAttributes): string {
  const query = queryOf((name) => attributes[name]);
  return markup("iframe", {
    src: frameAddress(query, location.href),
    title: FRAME_TITLE,
    width: "100%",
    height: String(HEIGHT),
    loading: "lazy",
    referrerpolicy: "no-referrer",
    style: `border: 0; border-radius: ${RADIUS}px`,
  });
}
