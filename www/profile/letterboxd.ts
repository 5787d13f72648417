import { convert, type Entry, has, isImdbId, isRated } from "./entry.ts";

function cell(value: string | number | null | undefined): string {
  // A spreadsheet would run a cell that starts like a formula.
  const text = String(value ?? "").replace(/^(?=\s*[=+\-@]|[\t\r])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Everything rated or watched, in the format of Letterboxd's importer. */
export function letterboxdCsv(entries: Iterable<Entry>): string {
  const rows = [...entries]
    .filter((entry) => isRated(entry) || has(entry, "watched"))
    .map(({ id, tmdb, title, year, rating }) => {
      const stars = rating && Math.round(convert(rating, { min: 1, max: 10 })) / 2;
      return [isImdbId(id) ? id : "", tmdb, title, year, stars].map(cell).join(",");
    });
  return ["imdbID,tmdbID,Title,Year,Rating", ...rows, ""].join("\n");
}
