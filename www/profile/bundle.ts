/** Many entries as one short text: an import would not fit in `localStorage` at a key each. */
import { type Entry, isEntry } from "./entry.ts";

/** What many entries have in common. */
type Shape = Omit<Entry, "id" | "title" | "year" | "at" | "tmdb" | "originalTitle" | "also">;
/** `since` is the time from the row before. */
type Line = [
  id: string,
  title: string,
  year: number | null,
  shape: number,
  since: number,
  tmdb?: string | null,
  originalTitle?: string | null,
  also?: string[] | null,
];

export function writeBundle(entries: Iterable<Entry>): string {
  const shapes = new Map<string, number>();
  const lines: Line[] = [];
  let last = 0;
  for (const { id, title, year, tmdb, originalTitle, also, at, ...rest } of entries) {
    const shape = JSON.stringify(rest satisfies Shape);
    const number = shapes.get(shape) ?? shapes.size;
    shapes.set(shape, number);
    const line: Line = [id, title, year, number, at - last, tmdb ?? null, originalTitle ?? null, also ?? null];
    while (line.at(-1) === null) line.pop();
    lines.push(line);
    last = at;
  }
  const text = `{"shapes":[${[...shapes.keys()].join(",")}],"lines":${JSON.stringify(lines)}}`;
  // One letter outside Latin-1 would make a browser hold all of the text at two bytes a letter.
  return text.replace(/[\u0100-\uffff]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Throws a `SyntaxError` unless all of the text is sound. */
export function readBundle(text: string): Map<string, Entry> {
  const { shapes, lines }: { shapes?: Shape[]; lines?: Line[] } = JSON.parse(text) ?? {};
  if (!Array.isArray(shapes) || !Array.isArray(lines) || !lines.every(Array.isArray)) throw new SyntaxError();
  const entries = new Map<string, Entry>();
  let at = 0;
  for (const [id, title, year, shape, since, tmdb, originalTitle, also] of lines) {
    at += since;
    const names = { tmdb: tmdb ?? undefined, originalTitle: originalTitle ?? undefined, also: also ?? undefined };
    const entry = { id, title, year, ...names, at, ...shapes[shape] };
    if (!shapes[shape] || !isEntry(entry)) throw new SyntaxError();
    entries.set(id, entry);
  }
  return entries;
}
