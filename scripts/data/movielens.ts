/** What must be known of a MovieLens zip before it is packed: its number of users, and its best-known films. */
import type { Readable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { openPromise } from "yauzl";

export interface Survey {
  users: number;
  /** Its movies.csv. */
  catalogue: Buffer;
  /** Every film's IMDb id, from the most rated to the least. */
  films: string[];
}

const [LINE_END, COMMA, ZERO] = [10, 44, 48];

/** Counts the users and each film's ratings, in rows that start with the two numbers and are grouped by user. */
async function count(ratings: Readable): Promise<{ users: number; raters: number[] }> {
  const raters: number[] = [];
  // The header is passed over as the rest of a row is.
  let [users, lastUser, column, number] = [0, -1, 2, 0];
  const scan = (chunk: Buffer) => {
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] as number;
      if (byte === LINE_END) column = number = 0;
      else if (column > 1) continue;
      else if (byte !== COMMA) number = 10 * number + byte - ZERO;
      else {
        if (column === 1) raters[number] = (raters[number] ?? 0) + 1;
        else if (number !== lastUser) [users, lastUser] = [users + 1, number];
        column++;
        number = 0;
      }
    }
  };
  for await (const chunk of ratings) scan(chunk);
  return { users, raters };
}

export async function survey(path: string): Promise<Survey> {
  const zip = await openPromise(path);
  let counts: Awaited<ReturnType<typeof count>> | undefined;
  let catalogue: Buffer | undefined;
  let links: string | undefined;
  for await (const entry of zip.eachEntry()) {
    const name = entry.fileName.split("/").at(-1);
    if (name === "ratings.csv") counts = await count(await zip.openReadStreamPromise(entry));
    if (name === "movies.csv") catalogue = await buffer(await zip.openReadStreamPromise(entry));
    if (name === "links.csv") links = await text(await zip.openReadStreamPromise(entry));
  }
  if (!counts || !catalogue || !links) throw new Error(`${path} lacks ratings.csv, movies.csv or links.csv`);
  const { users, raters } = counts;
  const films = [...links.matchAll(/^(\d+),(\d+),/gm)].map(([, id, imdb = ""]) => ({
    imdb: `tt${imdb.padStart(7, "0")}`,
    raters: raters[Number(id)] ?? 0,
  }));
  return { users, catalogue, films: films.sort((a, b) => b.raters - a.raters).map(({ imdb }) => imdb) };
}
