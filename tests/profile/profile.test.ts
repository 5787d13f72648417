import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readBackup, writeBackup } from "../../www/profile/backup.ts";
import { amend, merge } from "../../www/profile/edits.ts";
import { entryOf } from "../../www/profile/entry.ts";
import { historyOf } from "../../www/profile/history.ts";
import { letterboxdCsv } from "../../www/profile/letterboxd.ts";
import { Profile } from "../../www/profile/profile.ts";
import { Shelf } from "../../www/profile/shelf.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
const backup = fixture("backup-v1.json");
const { entries } = JSON.parse(backup);
const PLACE = "/films/default.rtree";

/** Like `localStorage`, its own keys are the stored ones. */
function storage(items = {}, limit = { keys: Infinity }) {
  const methods = {
    getItem(key) {
      return this[key] ?? null;
    },
    removeItem(key) {
      delete this[key];
    },
    setItem(key, value) {
      if (!(key in this) && Object.keys(this).length >= limit.keys) throw new DOMException("", "QuotaExceededError");
      this[key] = value;
    },
  };
  return Object.assign(Object.create(methods), items);
}
const open = (store, place = PLACE) => new Profile(new Shelf(place, () => store));
const rate = (id, value) => amend({ id, title: id, year: null }, { rating: { value, min: 0.5, max: 5 } });
const values = (profile) =>
  Object.fromEntries([...profile.state.entries].map(([id, { rating }]) => [id, rating?.value]));

describe("storage", () => {
  test("version 1 opens whole", () => {
    const { state } = open(storage(JSON.parse(fixture("storage-v1.json"))));
    expect([...state.entries.values()].sort((a, b) => a.at - b.at)).toEqual(entries);
    expect(state.problem).toBeNull();
  });

  test("two tabs that have not heard from each other overwrite nothing", () => {
    const store = storage();
    const [a, b] = [open(store), open(store)];
    a.change("", [rate("tt1", 5), rate("tt2", 4)]);
    b.change("", [rate("tt2", 1), amend({ id: "tt1", title: "tt1", year: null }, { add: ["watchlist"] })]);
    a.undo();
    expect(values(open(store))).toEqual({ tt1: 5, tt2: 1 });
  });

  test("a batch is one step of undo, and doing it twice is no step", () => {
    const store = storage();
    const profile = open(store);
    profile.change("first", [rate("tt1", 2)]);
    expect(profile.change("batch", [rate("tt1", 3), rate("tt2", 4), rate("tt2", 5)])).toBe(3);
    expect(profile.change("again", [rate("tt1", 3), rate("tt2", 5)])).toBe(0);
    profile.undo();
    expect(values(open(store))).toEqual({ tt1: 2 });
  });

  const many = (from) => Array.from({ length: 300 }, (_, n) => rate(`tt${from + n}`, 3));

  test("a large batch takes one key, and later changes and undo overrule it", () => {
    const store = storage();
    const profile = open(store);
    profile.change("", [rate("tt1", 5), rate("tt999", 5)]);
    profile.change("", many(0));
    expect(Object.keys(store)).toHaveLength(3);
    profile.change("", [rate("tt2", 1), amend({ id: "tt3" }, { rating: null })]);
    const stored = values(open(store));
    expect([stored.tt1, stored.tt2, "tt3" in stored, Object.keys(stored).length]).toEqual([3, 1, false, 300]);
    profile.undo();
    profile.undo();
    expect(values(open(store))).toEqual({ tt1: 5, tt999: 5 });
  });

  test("batches from two tabs that have not heard from each other are both kept", () => {
    const store = storage();
    const [a, b, c] = [open(store), open(store), open(store)];
    a.change("", many(0));
    b.change("", many(1000));
    c.change("", [amend({ id: "tt0" }, { rating: null })]);
    expect(open(store).state.entries.size).toBe(599);
  });

  test("what did not fit is stored once there is room", () => {
    const limit = { keys: 2 };
    const store = storage({}, limit);
    const profile = open(store);
    profile.change("", [rate("tt1", 1), rate("tt2", 2)]);
    expect([profile.state.problem, values(profile)]).toEqual(["full", { tt1: 1, tt2: 2 }]);
    limit.keys = 10;
    profile.change("", [rate("tt3", 3)]);
    expect([profile.state.problem, values(open(store))]).toEqual([null, { tt1: 1, tt2: 2, tt3: 3 }]);
  });

  test.each([
    ["unreadable", "tt1", "{"],
    ["unreadable", "tt1", '{"title":"","year":null,"at":1,"rating":{"value":9,"min":1,"max":5}}'],
    ["unreadable", "#bundle", '{"shapes":[],"lines":[["tt2","",null,0,0]]}'],
    ["newer", "#version", "2"],
  ])("%s storage is left as it is (%s = %s)", (problem, id, text) => {
    const stored = { [`rectree ${PLACE} ${id}`]: text };
    const store = storage(stored);
    const profile = open(store);
    profile.change("", [rate("tt1", 5)]);
    expect([profile.state.problem, values(profile), { ...store }]).toEqual([problem, { tt1: 5 }, stored]);
  });

  test("erasing leaves other sites' keys", () => {
    const store = storage({ other: "kept" });
    open(store, "/books/default.rtree").change("", [rate("tt1", 1)]);
    const before = { ...store };
    const profile = open(store);
    profile.change("", [rate("tt2", 2)]);
    expect(values(profile)).toEqual({ tt2: 2 });
    profile.erase();
    expect({ ...store }).toEqual(before);
  });
});

describe("backup", () => {
  test("version 1 opens whole, also as an editor saves it, and round-trips", async () => {
    for (const text of [backup, `\uFEFF${backup.replaceAll("\n", "\r\n")}`, writeBackup(entries)]) {
      expect(await readBackup(new Blob([text]))).toEqual(entries);
    }
  });

  test.each([
    [/not a whole/, backup.slice(0, 200)],
    [/not a whole/, "null"],
    [/newer/, backup.replace('"version":1', '"version":2')],
    [/entry 2/, backup.replace('"value":8', '"value":"8"')],
    [/limit/, new Uint8Array(65e6)],
  ])("a bad file is refused: %s", (message, content) =>
    expect(readBackup(new Blob([content]))).rejects.toThrow(message),
  );

  test("restoring keeps a later rating, but not a later mark, over the backup's", () => {
    const profile = open(storage());
    profile.change("", [rate("tt0133093", 1), amend(entries[1], { rating: null, add: ["unseen"] })]);
    profile.change("", [amend({ id: entries[1].id }, { rating: null })]);
    profile.change("", entries.map(merge));
    expect(values(profile)).toMatchObject({ tt0133093: 1, tt0211915: 8 });
  });
});

describe("another data file", () => {
  test("gets ratings on its own scale, and only its own ids", () => {
    expect(historyOf(entries, { name: "other", scale: { min: 1, max: 10 } })).toEqual({
      ratings: [
        { item: "tt0133093", rating: 9 },
        { item: "tt0211915", rating: 8 },
      ],
      exclude: ["tt0116282", "tt0120591"],
      watchlist: ["tt0211915"],
      unseen: ["tt0120591"],
    });
    expect(historyOf(entries, { name: "books", scale: null }).ratings).toEqual([
      { item: "tt0133093" },
      { item: "tt0211915" },
      { item: "007" },
    ]);
  });

  test("finds an entry whose item has gained an IMDb id", () => {
    const stored = new Map(entries.map((entry) => [entry.id, entry]));
    expect(entryOf(stored, { item: "007", imdb: "tt9" }, { name: "books" }).title).toBe("Dune");
  });
});

describe("the Letterboxd export", () => {
  test("has what is rated or watched, in half stars", () => {
    expect(letterboxdCsv(entries).trim().split("\n")).toEqual([
      "imdbID,tmdbID,Title,Year,Rating",
      "tt0133093,,The Matrix,1999,4.5",
      "tt0211915,,Amélie,2001,4",
      "tt0116282,,Fargo,1996,",
      ",,Dune,,",
      ",496243,Parasite,2019,5",
      ",,Past Lives,2023,4",
    ]);
  });

  test.each([
    ["=1+1", "'=1+1"],
    ["+1", "'+1"],
    ["-1", "'-1"],
    [" @A1", "' @A1"],
    ['a, "b"', '"a, ""b"""'],
  ])("writes %s as text", (title, cell) => {
    expect(letterboxdCsv([{ ...entries[0], title }])).toContain(`\ntt0133093,,${cell},1999`);
  });
});
