/** One film, one entry: the profile with the real engine, as catalogues and files come and go. */
import { load, pack } from "rectree";
import { describe, expect, test } from "vitest";
import { writeBackup } from "../../www/profile/backup.ts";
import { amend } from "../../www/profile/edits.ts";
import { historyOf } from "../../www/profile/history.ts";
import { offersOf } from "../../www/profile/imports.ts";
import { letterboxdFiles } from "../../www/profile/letterboxd.ts";
import { Placements } from "../../www/profile/placements.ts";
import { compare, DEFAULT_CHOICES, planOf } from "../../www/profile/plan.ts";
import { fixture, open, PLACE, storage } from "./storage.ts";

const bytes = (text) => new TextEncoder().encode(text);
const file = (name, text) => ({ name, bytes: bytes(text) });

/** An engine for rows of `id,title,year,imdb`, whose scale has these `levels`; positive-only if there are none. */
async function catalogue(rows: string, levels = [0.5, 5], name = "films") {
  const ids = rows.split("\n").map((row) => row.split(",")[0]);
  const lines = levels.flatMap((level, user) => ids.map((id) => `u${user},${id},${level}`));
  const table = levels.length > 0 ? ["user,item,rating", ...lines] : ["user,item", ...ids.map((id) => `u,${id}`)];
  const files = {
    ratings: file("ratings.csv", table.join("\n")),
    items: file("items.csv", `id,title,year,imdb\n${rows}`),
  };
  return load({ data: (await pack(files, { exact: true, name })).bytes });
}

/** A visit to a page with this engine, by someone whose browser has `store`. */
async function visit(engine, store = storage()) {
  const profile = open(store);
  const placements = new Placements(profile, engine);
  await placements.settle();
  const entries = () => [...profile.state.entries.values()];
  const history = () => historyOf(entries(), placements);

  async function bring(offers, { picks = {}, ...replace } = {}) {
    const comparison = await compare(offers, placements);
    const chosen = Object.entries<string | null>(picks).map(async ([place, id]) => [
      +place,
      id && (await engine.items([id]))[0],
    ]);
    const choices = { picks: new Map(await Promise.all(chosen)), replace: { ...DEFAULT_CHOICES.replace, ...replace } };
    const plan = planOf(comparison, choices, placements);
    profile.change("", plan.edits);
    await placements.settle();
    return plan;
  }

  return {
    store,
    profile,
    placements,
    entries,
    history,
    ratings: () => Object.fromEntries(history().ratings.map(({ item, rating }) => [item, rating])),
    import: async (text, choices?, name?) =>
      bring(offersOf(await engine.importRatings(bytes(text), { name }), engine.info), choices),
    restore: (backup, choices?) =>
      bring(
        JSON.parse(backup).entries.map((entry) => ({ entry })),
        choices,
      ),
    export: async () => (await letterboxdFiles(entries(), placements.converter)).join(""),
    async rate(id, value) {
      const subject = placements.subjectOf((await engine.items([id]))[0]);
      const { min, max } = engine.info.scale ?? {};
      profile.change("", [amend(subject, engine.info.scale ? { rating: { value, min, max } } : { add: ["liked"] })]);
      placements.note(subject);
    },
  };
}

const letterboxd = (...rows) => ["Date,Name,Year,Letterboxd URI,Rating", ...rows].join("\n");
const imdb = (...rows) => ["Const,Your Rating,Date Rated,Title,Year,Title Type", ...rows].join("\n");
const DUNE = [letterboxd("2024-01-01,Dune,2021,https://boxd.it/a,3.5"), imdb("tt1160419,7,2024-02-01,Dune,2021,Movie")];
const SONGS = letterboxd(
  "2024-01-01,Swan Song,2021,https://boxd.it/a,4",
  "2024-01-01,Swan Song,2021,https://boxd.it/b,2",
);

const OLD_ROWS = "1,Heat,1995,113277\n2,Hamlet,1990,99726\n3,Hamlet,1996,116477\n4,Seven,1995,114369";
const old = await catalogue(OLD_ROWS);
const added = await catalogue(
  `${OLD_ROWS}\ndune-2021,Dune,2021,\nparasite-2019,Parasite,2019,\nswan-song-2021,Swan Song,2021,`,
);

describe("one film", () => {
  test.each([
    ["lacks it", old],
    ["has it without an id", added],
  ])("from two services is one entry and one exported row, where the catalogue %s", async (_, engine) => {
    for (const files of [DUNE, DUNE.toReversed()]) {
      const me = await visit(engine);
      for (const text of files) await me.import(text);
      expect(me.entries()).toHaveLength(1);
      expect(await me.export()).toBe("imdbID,tmdbID,Title,Year,Rating\ntt1160419,,Dune,2021,3.5\n");
      expect((await visit(added, me.store)).ratings()).toEqual({ "dune-2021": 3.5 });
    }
  });

  test("stays one as it gains an IMDb id, another own id and another title", async () => {
    const me = await visit(added);
    await me.rate("parasite-2019", 4.5);
    const backup = writeBackup(me.entries());
    for (const row of ["77,Parasite,2019,", "parasite-2019,Parasite,2019,6751668", "78,Gisaengchung,2019,6751668"]) {
      const later = await visit(await catalogue(row), me.store);
      expect([later.ratings(), later.entries().length]).toEqual([{ [row.split(",")[0]]: 4.5 }, 1]);
    }
    const elsewhere = await visit(await catalogue("77,Parasite,2019,6751668"));
    await elsewhere.rate("77", 4.5);
    await elsewhere.restore(backup);
    expect(elsewhere.entries()).toHaveLength(1);
  });

  test("counts in data without IMDb ids, and in data with them again", async () => {
    const plain = await catalogue("a,Heat,1995,\nb,Se7en (Seven) (1995),1995,", [1, 10], "other");
    const me = await visit(old);
    await me.rate("1", 4);
    const there = await visit(plain, me.store);
    await there.rate("b", 6);
    expect(there.ratings()).toEqual({ a: 8, b: 6 });
    const again = await visit(await catalogue("1,Heat,1995,113277\n4,Se7en,1995,114369"), me.store);
    expect(again.ratings()).toEqual({ 1: 4, 4: 3 });
  });

  test("is not a series, nor a film with another IMDb id", async () => {
    const me = await visit(old);
    await me.import(imdb("tt0000001,8,,Parasite,2019,TV Series", "tt0000002,8,,Heat,1995,Movie"));
    expect([me.entries().length, (await visit(added, me.store)).ratings()]).toEqual([2, {}]);
    expect(await me.export()).not.toContain("Parasite");
  });
});

describe("two films of one title and year", () => {
  test("stay two through an import, an export and a catalogue that has one of them", async () => {
    const [me, other] = [await visit(old), await visit(old)];
    await me.import(SONGS);
    await other.import(await me.export());
    expect(other.entries().map(({ rating }) => rating.value)).toEqual([4, 2]);
    const later = await visit(added, me.store);
    expect([later.ratings(), later.entries().length]).toEqual([{}, 2]);
    await later.import(SONGS, { picks: { 0: null, 1: "swan-song-2021" } });
    expect([later.ratings(), later.entries().length]).toEqual([{ "swan-song-2021": 2 }, 2]);
    await later.import(SONGS, { picks: { 0: "swan-song-2021", 1: null } });
    expect([later.ratings(), later.entries().length]).toEqual([{ "swan-song-2021": 4 }, 2]);
  });
});

describe("an ambiguous row", () => {
  const sheet = "Title,Rating\nHamlet,3";

  test("takes its rating along when the pick is corrected, and leaves what was there before", async () => {
    const me = await visit(old);
    await me.rate("3", 5);
    await me.import(sheet, { picks: { 0: "3" }, newer: true });
    expect(me.ratings()).toEqual({ 3: 3 });
    expect(await me.import(sheet)).toMatchObject({ listed: 0, kept: 0, doubts: [{ picked: { item: "3" } }] });
    await me.import(sheet, { picks: { 0: "2" } });
    expect(me.ratings()).toEqual({ 2: 3, 3: 5 });
    await me.import(sheet, { picks: { 0: null } });
    expect([me.ratings(), me.entries().length, me.history().exclude]).toEqual([{ 3: 5 }, 2, []]);
  });

  test("leaves a rating that the visitor has since given its first pick", async () => {
    const me = await visit(old);
    await me.import(sheet, { picks: { 0: "3" } });
    await me.rate("3", 1);
    await me.import(sheet, { picks: { 0: "2" } });
    expect(me.ratings()).toEqual({ 2: 3, 3: 1 });
  });

  test("keeps its candidates off a friend's list while it is unanswered", async () => {
    const friend = await visit(old);
    await friend.import(sheet);
    expect((await (await visit(old)).placements.historyFor(friend.entries())).exclude).toEqual(["2", "3"]);
  });
});

describe("a file's rating", () => {
  const heat = (date, stars) => letterboxd(`${date},Heat,1995,,${stars}`);

  test("replaces an older one by default, and a newer one only when told to", async () => {
    const me = await visit(old);
    await me.import(heat("2024-01-01", 2));
    expect((await me.import(heat("2024-06-01", 3))).conflicts.older).toHaveLength(1);
    expect(me.ratings()).toEqual({ 1: 3 });
    await me.rate("1", 5);
    for (const date of ["2024-07-01", ""]) expect((await me.import(heat(date, 1))).conflicts.newer).toHaveLength(1);
    expect(me.ratings()).toEqual({ 1: 5 });
    await me.import(heat("", 1), { newer: true });
    expect(me.entries()).toMatchObject([{ rating: { value: 1 }, disputed: undefined }]);
  });

  test("and the watchlist never hold the same film, whichever comes first", async () => {
    const steps = [(me) => me.import(heat("", 4)), (me) => me.import("Title,Year\nHeat,1995", {}, "watchlist.csv")];
    for (const order of [steps, steps.toReversed()]) {
      const me = await visit(old);
      for (const step of order) await step(me);
      expect(me.entries().map(({ marks }) => marks)).toEqual([undefined]);
    }
  });

  test("is counted as imported only if its film is in the catalogue", async () => {
    const plan = await (await visit(old)).import(`${heat("", 4)}\n,Dune,2021,,3\n,Hamlet,,,3`);
    expect([plan.listed, plan.kept]).toEqual([1, 2]);
  });
});

describe.each([
  ["half stars", [0.5, 5], [0.5, 3.5]],
  ["1 to 5", [1, 5], [1, 4]],
  ["0 to 10", [0, 10], [0, 1, 2, 7]],
  ["0 to 100", [0, 100], [3, 73]],
  ["thumbs", [0, 1], [0, 1]],
  ["-10 to 10", [-10, 0.37, 10], [-10, -3.25, 9.71]],
  ["likes", [], [1]],
])("on %s", (_, levels, values) => {
  const rows = Array.from({ length: 10 }, (_, n) => `i${n},Film ${n},2000,${n + 1}`).join("\n");
  const loading = catalogue(rows, levels);

  test("imported stars are exported as they came", async () => {
    const me = await visit(await loading);
    const lines = Array.from(
      { length: 10 },
      (_, n) => `tt${String(n + 1).padStart(7, "0")},,Film ${n},2000,${(n + 1) / 2}\n`,
    );
    const text = `imdbID,tmdbID,Title,Year,Rating\n${lines.join("")}`;
    await me.import(text);
    expect(await me.export()).toBe(text);
  });

  test("ratings and watched films come back from our own export", async () => {
    const [me, again] = [await visit(await loading), await visit(await loading)];
    for (const [n, value] of values.entries()) await me.rate(`i${n}`, value);
    await me.import("Title,Year\nFilm 9,2000", {}, "watched.csv");
    await again.import(await me.export());
    expect(again.ratings()).toEqual(Object.fromEntries(values.map((value, n) => [`i${n}`, value])));
    expect(again.history().exclude).toEqual(["i9"]);
    expect(await me.import(await me.export())).toMatchObject({ listed: 0, conflicts: { older: [], newer: [] } });
  });
});

test("an imported rating and a stored one are a like from the same point", async () => {
  const sheet = "Title,Year,Rating\nHeat,1995,6/10\nSeven,1995,7/10";
  const likes = await catalogue(OLD_ROWS, []);
  const [direct, carried] = [await visit(likes), await visit(await catalogue(OLD_ROWS, [0, 10]))];
  await direct.import(sheet);
  await carried.rate("1", 6);
  await carried.rate("4", 7);
  expect([direct.ratings(), (await visit(likes, carried.store)).ratings()]).toEqual([{ 4: 1 }, { 4: 1 }]);
  expect((await likes.importRatings(bytes(sheet))).ratings).toEqual([{ item: "4", rating: 1 }]);
});

test("two sets without titles keep their own ratings, though their names and ids are the same", async () => {
  async function shop(seed, users) {
    let state = seed;
    const random = () => {
      state = (state * 48271) % 2147483647;
      return state / 2147483647;
    };
    const items = Array.from({ length: 60 }, () => [random(), 1 + Math.floor(3 * random())]);
    const lines = ["user,item,rating"];
    for (let user = 0; user < users; user++) {
      for (const [item, [popularity, quality]] of items.entries()) {
        if (item === 7 || random() < popularity) lines.push(`u${user},${item},${quality + Math.floor(3 * random())}`);
      }
    }
    return load({ data: (await pack([file("ratings.csv", lines.join("\n"))], { exact: true })).bytes });
  }
  const me = await visit(await shop(3, 40));
  await me.rate("7", 5);
  const other = await visit(await shop(8, 40), me.store);
  expect(other.ratings()).toEqual({});
  await other.rate("7", 1);
  expect((await visit(await shop(3, 90), me.store)).ratings()).toEqual({ 7: 5 });
  expect((await visit(await shop(8, 90), me.store)).ratings()).toEqual({ 7: 1 });
});

describe("what the first release stored", () => {
  const opinions = (entries) =>
    entries.map(({ id, rating, marks, at }) => ({ id, rating, marks, at })).sort((a, b) => a.at - b.at);
  const backup = fixture("backup-v1.json");
  const rows =
    "1,The Matrix,1999,133093\n2,Amélie,2001,211915\nparasite-2019,Parasite,2019,\npast-lives-2023,Past Lives,2023,\n5,Dune,1984,";

  test("opens whole, and its kept rows count at once where a catalogue has added their films", async () => {
    const engine = await catalogue(rows);
    const [stored, restored] = [
      await visit(engine, storage(JSON.parse(fixture("storage-v1.json")))),
      await visit(engine),
    ];
    await restored.restore(backup);
    expect(opinions(stored.entries())).toEqual(opinions(JSON.parse(backup).entries));
    expect(restored.entries()).toHaveLength(7);
    for (const me of [stored, restored]) {
      expect(me.ratings()).toEqual({ 1: 4.5, 2: 4, "parasite-2019": 5, "past-lives-2023": 4 });
      expect(await me.restore(backup)).toMatchObject({ listed: 0, kept: 0 });
    }
  });

  test.each([
    ["lacks", old],
    ["has", added],
  ])("has its duplicates merged, and no rating dropped, where the catalogue %s them", async (_, engine) => {
    const twice = fixture("backup-v1-duplicates.json");
    const keys = JSON.parse(twice).entries.map(({ id, ...entry }) => [`rectree ${PLACE} ${id}`, JSON.stringify(entry)]);
    const [stored, restored] = [await visit(engine, storage(Object.fromEntries(keys))), await visit(engine)];
    await restored.restore(twice);
    for (const me of [await visit(engine, stored.store), restored]) {
      const said = me
        .entries()
        .map(({ title, rating, disputed, marks }) => [title, rating.value, disputed?.[0].value, marks]);
      expect(said.sort()).toEqual([
        ["Dune", 4.5, 3, undefined],
        ["Parasite", 5, undefined, undefined],
        ["Past Lives", 4, undefined, undefined],
      ]);
      expect(await me.restore(twice)).toMatchObject({ listed: 0, kept: 0, conflicts: { older: [], newer: [] } });
    }
  });
});

describe("the Letterboxd export", () => {
  const entry = { id: "tt0133093", title: "The Matrix", year: 1999, marks: ["watched"], at: 0 };
  const files = async (entries) => letterboxdFiles(entries, (await visit(old)).placements.converter);

  test("is split at 1 MB, each part with its header", async () => {
    const parts = await files(
      Array.from({ length: 10_000 }, (_, n) => ({ ...entry, title: `${"é".repeat(50)} ${n}` })),
    );
    expect(parts.map((part) => bytes(part).length <= 1e6 && part.startsWith("imdbID,"))).toEqual([true, true]);
    expect(parts.join("").match(/^tt/gm)).toHaveLength(10_000);
  });

  test.each([
    ["=1+1", "'=1+1"],
    ["+1", "'+1"],
    ["-1", "'-1"],
    [" @A1", "' @A1"],
    ['a, "b"', '"a, ""b"""'],
  ])("writes %s as text", async (title, cell) => {
    expect((await files([{ ...entry, title }]))[0]).toContain(`\ntt0133093,,${cell},1999`);
  });
});
