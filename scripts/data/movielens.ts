/** Unpacking a MovieLens zip, with no more users than packing needs, and noting what must be known before it is packed. */
import { createWriteStream, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { openPromise } from "yauzl";

export interface Survey {
  /** How many users were kept. */
  users: number;
  /** Each film's IMDb id by MovieLens's, from the most rated film to the least. */
  films: Map<string, string>;
}

const TABLES = ["ratings.csv", "movies.csv", "links.csv"];
const OPTIONAL = ["tags.csv", "README.txt"];
/** About eleven million ratings: five times what 3 MB hold. Packing takes memory for every one that it reads. */
const MOST_RATING_BYTES = 300e6;
const [LINE_END, COMMA, ZERO] = [10, 44, 48];

/** Reads rows that start with a user's number and a film's, and are grouped by user. It keeps one user in `stride`. */
class Sample {
  users = 0;
  /** Of all the users, by film. */
  readonly raters: number[] = [];
  #lastUser = -1;

  constructor(private readonly stride: number) {}

  async *of(table: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let rest: Buffer = Buffer.alloc(0);
    for await (const chunk of table) {
      const bytes = Buffer.concat([rest, chunk]);
      const end = bytes.lastIndexOf(LINE_END) + 1;
      yield this.#kept(bytes.subarray(0, end));
      rest = bytes.subarray(end);
    }
    if (rest.length > 0) yield this.#kept(Buffer.concat([rest, Buffer.of(LINE_END)]));
  }

  /** Moves the `rows` that are kept to their front, and gives that part. */
  #kept(rows: Buffer): Buffer {
    let [at, length] = [0, 0];
    const number = () => {
      let value = 0;
      for (; rows[at] !== COMMA && rows[at] !== LINE_END; at++) value = 10 * value + (rows[at] as number) - ZERO;
      if (rows[at] === COMMA) at++;
      return value;
    };
    while (at < rows.length) {
      let start = at;
      const isRating = (rows[at] as number) >= ZERO && (rows[at] as number) <= ZERO + 9;
      const isKept = !isRating || this.#count(number(), number());
      while (rows[at++] !== LINE_END);
      while (isKept && start < at) rows[length++] = rows[start++] as number;
    }
    return rows.subarray(0, length);
  }

  /** Says whether the rating is kept. */
  #count(user: number, film: number): boolean {
    const isKept = user % this.stride === 0;
    if (isKept && user !== this.#lastUser) this.users++;
    this.#lastUser = user;
    this.raters[film] = (this.raters[film] ?? 0) + 1;
    return isKept;
  }
}

/** Writes the tables of the zip at `path` into `folder`, with about `mostBytes` of its ratings at most. */
export async function unpack(path: string, folder: string, mostBytes = MOST_RATING_BYTES): Promise<Survey> {
  mkdirSync(folder, { recursive: true });
  const found = new Set<string>();
  let sample = new Sample(1);
  const zip = await openPromise(path);
  for await (const entry of zip.eachEntry()) {
    const name = entry.fileName.split("/").at(-1) ?? "";
    if (![...TABLES, ...OPTIONAL].includes(name)) continue;
    found.add(name);
    const [from, to] = [await zip.openReadStreamPromise(entry), createWriteStream(join(folder, name))];
    if (name === "ratings.csv") sample = new Sample(Math.ceil(entry.uncompressedSize / mostBytes));
    await pipeline(name === "ratings.csv" ? sample.of(from) : from, to);
  }
  if (!TABLES.every((name) => found.has(name))) throw new Error(`${path} lacks ratings.csv, movies.csv or links.csv`);
  const links = [...readFileSync(join(folder, "links.csv"), "utf8").matchAll(/^(\d+),(\d+),/gm)];
  links.sort(([, a], [, b]) => (sample.raters[Number(b)] ?? 0) - (sample.raters[Number(a)] ?? 0));
  return {
    users: sample.users,
    films: new Map(links.map(([, id = "", imdb = ""]) => [id, `tt${imdb.padStart(7, "0")}`])),
  };
}
