import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ImportedRow } from "../../engine/types.ts";
import { Paged } from "../components/Paged.tsx";
import { useSession } from "../session.ts";
import { capital, ratingText } from "../words.ts";

/** Every row of the file, under what became of it. */
export function RowGroups({ rows }: { rows: ImportedRow[] }): JSX.Element {
  const { info, words } = useSession();
  const groups = useMemo(() => {
    const byReason = new Map<string, ImportedRow[]>();
    const names: Record<string, string> = { imported: "Matched", watchlist: words.watchlist, watched: words.watched };
    for (const row of rows) {
      const reason = names[row.result] ?? row.reason;
      if (!byReason.get(reason)?.push(row)) byReason.set(reason, [row]);
    }
    return [...byReason].sort(([, a], [, b]) => b.length - a.length);
  }, [rows, words]);

  const show = ({ item, title, year, label, line, rating }: ImportedRow) => (
    <>
      <span>{item === null ? label : title + (year === null ? "" : ` (${year})`)}</span>
      <span class="quiet">
        {rating !== null && info.scale && `${ratingText(rating, info.scale)} · `}line {line}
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
