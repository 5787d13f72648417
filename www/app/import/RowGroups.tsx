import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Import, ImportedRow } from "../../engine/types.ts";
import { Paged } from "../components/Paged.tsx";
import { shortName } from "../components/TablePreview.tsx";
import { useSession } from "../session.ts";
import { capital, ratingText } from "../words.ts";

/** The groups that come first. The others follow, the largest first, and repeats come last. */
const LEADING = ["imported", "watchlist", "watched"];
const REPEATS = "Rated or listed in another row";

/** Where a row is: its line, and of a zip its file. */
export function placeOf({ file, line }: Pick<ImportedRow, "file" | "line">, files: string[]): string {
  return `${files.length > 1 ? `${shortName(files[file] ?? "")}, ` : ""}line ${line}`;
}

/** Every row of the file, under what became of it. */
export function RowGroups({ rows, files }: Import): JSX.Element {
  const { info, words } = useSession();
  const groups = useMemo(() => {
    const byReason = new Map<string, ImportedRow[]>();
    const names: Record<string, string> = { imported: "Matched", watchlist: words.watchlist, watched: words.watched };
    for (const row of rows) {
      const reason = row.result === "no-rating" && row.source.list ? REPEATS : (names[row.result] ?? row.reason);
      if (!byReason.get(reason)?.push(row)) byReason.set(reason, [row]);
    }
    const leading = LEADING.map((result) => names[result]);
    const rank = (reason: string) =>
      leading.includes(reason) ? leading.indexOf(reason) : leading.length + Number(reason === REPEATS);
    return [...byReason].sort(([a, ofA], [b, ofB]) => rank(a) - rank(b) || ofB.length - ofA.length);
  }, [rows, words]);

  const show = ({ item, title, year, label, file, line, rating }: ImportedRow) => (
    <>
      <span>{item === null ? label : title + (year === null ? "" : ` (${year})`)}</span>
      <span class="quiet">
        {rating !== null && info.scale && `${ratingText(rating, info.scale)} · `}
        {placeOf({ file, line }, files)}
      </span>
    </>
  );
  return (
    <section aria-labelledby="rows">
      <h2 id="rows">Row by row</h2>
      {groups.map(([reason, members]) => (
        <details key={reason}>
          <summary>
            {capital(reason)} <b>{members.length.toLocaleString("en")}</b>
          </summary>
          <Paged rows={members} show={show} />
        </details>
      ))}
    </section>
  );
}
