import type { Converter } from "./converter.ts";
import { type Entry, has, isSeen } from "./entry.ts";
import { imdbOf, linkOf } from "./ids.ts";

/** The most that Letterboxd's importer takes in one file. */
const LARGEST_BYTES = 1_000_000;
const COLUMNS = ["imdbID", "tmdbID", "Title", "Year", "Rating"];
/** Written only where some row needs them. With the last two, our own importer gets back what stars cannot say. */
const EXTRA_COLUMNS = ["LetterboxdURI", "ExactRating", "Liked"];

type Cell = string | number | null | undefined;

function textOf(value: Cell): string {
  // A spreadsheet would run a cell that starts like a formula.
  const text = String(value ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function cellsOf(entry: Entry, converter: Converter): Cell[] {
  const [imdb, link] = [imdbOf(entry), linkOf(entry)];
  const rating = entry.rating && converter.of(entry.rating);
  const isRounded = rating && Math.abs(rating.stars / 5 - rating.share) > 1e-9;
  return [
    ...[imdb, entry.tmdb, entry.title, entry.year, rating?.stars],
    link && !imdb ? `https://${link}` : undefined,
    isRounded ? `${Number((100 * rating.share).toFixed(8))}%` : undefined,
    has(entry, "liked") ? "true" : undefined,
  ];
}

/** Every film that is rated or watched, as files for Letterboxd's importer. */
export async function letterboxdFiles(entries: Iterable<Entry>, converter: Converter): Promise<string[]> {
  const films = [...entries].filter((entry) => isSeen(entry) && !entry.tv);
  await converter.learn(films);
  const rows = films.map((entry) => cellsOf(entry, converter));
  const names = [...COLUMNS, ...EXTRA_COLUMNS];
  const used = names.map((_, column) => column < COLUMNS.length || rows.some((row) => row[column] !== undefined));
  const lineOf = (cells: Cell[]) =>
    `${cells.flatMap((cell, column) => (used[column] ? textOf(cell) : [])).join(",")}\n`;

  const [header, encoder] = [lineOf(names), new TextEncoder()];
  const files = [header];
  let bytes = header.length;
  for (const line of rows.map(lineOf)) {
    const size = encoder.encode(line).length;
    if (bytes + size > LARGEST_BYTES) {
      files.push(header);
      bytes = header.length;
    }
    files[files.length - 1] += line;
    bytes += size;
  }
  return files;
}
