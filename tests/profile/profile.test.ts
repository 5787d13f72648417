import { describe, expect, test } from "vitest";
import { readBackup, writeBackup } from "../../www/profile/backup.ts";
import { amend, merge } from "../../www/profile/edits.ts";
import { fixture, open, PLACE, size, storage } from "./storage.ts";

const backup = fixture("backup-v1.json");
const { entries } = JSON.parse(backup);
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

  test("in full storage a removal is kept, also behind an import that did not fit", () => {
    const limit = {};
    const store = storage({}, limit);
    const profile = open(store);
    profile.change("", many(0));
    limit.characters = size(store);
    profile.change("", many(1000));
    profile.change("", [amend({ id: "tt7" }, { rating: null })]);
    expect([profile.state.problem, open(store).state.entries.size, "tt7" in values(open(store))]).toEqual([
      "full",
      299,
      false,
    ]);
  });

  test("in full storage an entry that moves is never lost", () => {
    const limit = {};
    const store = storage({}, limit);
    const profile = open(store);
    profile.change("", [rate("tt1", 4)]);
    limit.characters = size(store);
    profile.maintain([amend({ id: "tt1" }, { rating: null }), rate("tt1234567", 4)]);
    expect(values(open(store))).toEqual({ tt1: 4 });
  });

  test("a write that is tried again gives way to another tab's later rating, but not to its mark", () => {
    const limit = { keys: 0 };
    const store = storage({}, limit);
    const [a, b] = [open(store), open(store)];
    a.change("", [rate("tt1", 1), rate("tt2", 2)]);
    limit.keys = 10;
    b.change("", [rate("tt1", 5), amend({ id: "tt2", title: "tt2", year: null }, { add: ["watched"] })]);
    a.change("", [rate("tt3", 3)]);
    expect([values(open(store)), a.state.problem]).toEqual([{ tt1: 5, tt2: 2, tt3: 3 }, null]);
  });

  test.each([
    ["before its event arrives", () => {}],
    [
      "though the profile has been begun again",
      (a, b) => {
        b.change("", [rate("tt2", 2)]);
        a.sync(`rectree ${PLACE} #version`, true);
      },
    ],
  ])("undo brings nothing back after another tab has erased, %s", (_, then) => {
    const store = storage();
    const [a, b] = [open(store), open(store)];
    a.change("", [rate("tt1", 5)]);
    a.change("", [amend({ id: "tt1" }, { rating: null })]);
    b.erase();
    then(a, b);
    a.undo();
    expect([values(a).tt1, values(open(store)).tt1]).toEqual([undefined, undefined]);
  });

  test("the bundle holds every field of an entry", () => {
    const rating = { value: 2, min: 0, max: 5 };
    const pick = { row: "a row", before: entries[2] };
    const whole = { ...entries[0], also: ["boxd.it/a"], disputed: [rating], rejected: ["7"], fingerprint: "ab", pick };
    const store = storage();
    open(store).change("", [...many(0), merge(whole)]);
    expect(open(store).state.entries.get(whole.id)).toEqual(whole);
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
    [/entry 1/, backup.replace("tt0133093", "#bundle")],
    [/entry 1/, backup.replace("tt0133093", "#version")],
    [/limit/, new Uint8Array(65e6)],
  ])("a bad file is refused: %s", (message, content) =>
    expect(readBackup(new Blob([content]))).rejects.toThrow(message),
  );

  test("entries that come unasked keep the later rating, and the other as disputed", () => {
    const profile = open(storage());
    profile.change("", [
      rate("tt0133093", 1),
      amend({ id: "tt0211915", title: "Amélie", year: 2001 }, { add: ["unseen"] }),
    ]);
    profile.change("", entries.map(merge));
    expect(values(profile)).toMatchObject({ tt0133093: 1, tt0211915: 8 });
    expect(profile.state.entries.get("tt0133093").disputed).toEqual([entries[0].rating]);
  });
});
