import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { load, pack } from "rectree";
import { afterAll, expect, test } from "vitest";
import { rectree } from "./command-line.ts";
import { FILMS_2016 } from "./films.ts";

const FOLDER = "tests/fixtures/imports";
const engine = await load({ data: FILMS_2016 });
afterAll(() => engine.close());

const text = (content) => new TextEncoder().encode(content);
const file = (name, content) => ({ name, bytes: text(content) });
const refusal = (promise) =>
  promise.then(
    () => null,
    ({ code, message }) => `${code}: ${message}`,
  );

const rows = Array.from({ length: 20_000 }, (_, n) => `u${n % 499},i${(n * n) % 1009},${1 + ((n * 7) % 10)}`);
const ratings = file("ratings.csv", `user,book,rating\n${rows.join("\n")}\nu1,i1,good\n`);
const books = Array.from({ length: 1009 }, (_, n) => `i${n},Volume ${n},${1000 + n}`);
const items = file("books.csv", `id,title,year\n${books.join("\n")}`);

test.each(readdirSync(FOLDER).filter((name) => !/^(table|README|expected)/.test(name)))(
  "%s gives the command line's ratings",
  async (name) => {
    const bytes = readFileSync(`${FOLDER}/${name}`);
    const lines = rectree(["import", name, "--data", resolve(FILMS_2016)], { [name]: bytes }).split(/\r?\n/);
    const expected = lines.map((line) => line.split(",")).filter((cells) => cells[4] === "imported");
    const outcome = await engine.importRatings(bytes, { name });
    expect(outcome.ratings).toEqual(expected.map(([, item, , rating]) => ({ item, rating: Number(rating) })));
    expect(outcome.counts.imported + outcome.counts.watchlist).toBeGreaterThan(0);
  },
);

const sheetOf = (titles) => `Title,Year,Rating\n${titles.map((title) => `${title},2001,4\n`).join("")}`;
const WESTERN = ["Amélie", "Ocean’s Eleven", "Léon"];

/** The bytes of `content` in an encoding of one or two bytes a character. */
function encoded(content, encoding) {
  const [decoder, codes] = [new TextDecoder(encoding), new Map()];
  for (let code = 0xffff; code >= 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    codes.set(decoder.decode(Uint8Array.from(bytes), { stream: true }) + decoder.decode(), bytes);
  }
  return Uint8Array.from([...content].flatMap((mark) => codes.get(mark)));
}

test.each([
  ["windows-1252", WESTERN],
  ["windows-1251", ["Пролетая над гнездом кукушки", "Побег из Шоушенка", "Список Шиндлера", "Криминальное чтиво"]],
  ["GBK", ["肖申克的救赎", "这个杀手不太冷", "美丽人生", "当幸福来敲门", "天堂电影院", "海上钢琴师"]],
  ["Shift_JIS", ["千と千尋の神隠し", "となりのトトロ", "もののけ姫", "ハウルの動く城", "風の谷のナウシカ"]],
])("titles in %s are read as they were written", async (encoding, titles) => {
  const { rows, previews } = await engine.importRatings(encoded(sheetOf(titles), encoding));
  expect([previews[0].encoding, rows.map(({ source }) => source.title)]).toEqual([encoding, titles]);
});

test("Unicode is read, and an accent however late it comes", async () => {
  const english = ["The Lord of the Rings", "The Thing", "The Other and the One", "The King of the Hill", "Amélie"];
  const late = `Title,Year,Rating,Notes\n${`Up,2009,4,${"x".repeat(1000)}\n`.repeat(1100)}Amélie,2001,4,\n`;
  const utf16 = () => Buffer.from(`\uFEFF${sheetOf(["Amélie"])}`, "utf16le");
  for (const bytes of [text(english.join("\n")), utf16(), utf16().swap16(), text(late), Buffer.from(late, "latin1")]) {
    expect((await engine.importRatings(bytes)).rows.at(-1).source.title).toBe("Amélie");
  }
});

test("a file that is only partly in its encoding is refused by its line", async () => {
  const bytes = Buffer.concat([text(`\uFEFF${sheetOf(WESTERN)}`), Buffer.from("Léon,1994,3\n", "latin1")]);
  expect(await refusal(engine.importRatings(bytes))).toContain("only partly in UTF-8 (line 5 is not)");
});

test("a sheet's scale is assumed unless it is given, and any kind of bytes serves", async () => {
  const sheet = text("Title,Year,Rating\nSe7en,1995,4\n");
  for (const bytes of [sheet, sheet.buffer, new Blob([sheet]), Buffer.from(`xx${Buffer.from(sheet)}`).subarray(2)]) {
    expect(await engine.importRatings(bytes, { outOf: undefined })).toMatchObject({
      scale: { outOf: 5, assumed: true },
      ratings: [{ item: "47", rating: 4 }],
    });
  }
  expect((await engine.importRatings(sheet, { outOf: 10 })).ratings).toEqual([{ item: "47", rating: 2 }]);
});

test("a kept row matches a later catalogue", async () => {
  const [row] = (await engine.importRatings(text("Title,Year,Rating\nVolume 4,1004,4/5\n"))).rows;
  expect(row.pending).toBe(true);
  const later = await load({ data: (await pack([ratings, items], { exact: true })).bytes });
  expect((await later.matchRows(JSON.parse(JSON.stringify([row.source])))).ratings).toEqual([
    { item: "i4", rating: 8 },
  ]);
  const running = refusal(later.matchRows([]));
  later.close();
  for (const call of [running, refusal(later.importRatings(ratings.bytes))]) expect(await call).toMatch(/^closed/);
});

test("pack gives the command line's file, with a report and progress", async () => {
  const stages = new Set();
  const options = { exact: true, maxSize: undefined, onProgress: ({ stage }) => stages.add(stage) };
  const { bytes, tables, info } = await pack({ ratings, items }, options);
  const args = ["pack", "ratings.csv", "--items", "books.csv", "--exact", "-o", "out"];
  const files = { "ratings.csv": ratings.bytes, "books.csv": items.bytes };
  expect(rectree(args, files, (folder) => readFileSync(`${folder}/out`)).equals(bytes)).toBe(true);
  expect(tables[0].dropped).toContainEqual({ reason: expect.stringContaining("number"), count: 1, lines: [20_002] });
  expect([info.plural, [...stages]]).toEqual(["books", ["reading", "tuning", "writing"]]);
});

test("pack mixes unless told not to, and describes the file that it cut", async () => {
  const { bytes, info, report } = await pack([ratings, items], { exact: undefined, maxSize: 6000 });
  expect([bytes.length <= 6000, report.tooRare === null, info.items < 1009]).toEqual([true, false, true]);
  const cut = await load({ data: bytes });
  cut.close();
  expect(info).toEqual(cut.info);
});

test("a refusal shows the table, and a role settles it", async () => {
  const sheet = text("Title,Mine\nFargo,4\n");
  await expect(engine.importRatings(sheet)).rejects.toMatchObject({
    code: "ambiguous-file",
    previews: [{ columns: [{ role: "title" }, { name: "Mine", role: "unused", cells: ["4"] }] }],
  });
  const outcome = await engine.importRatings(sheet, { columns: { roles: ["rating=Mine"] } });
  expect(outcome.ratings).toEqual([{ item: "608", rating: 4 }]);
  const args = ["import", "f.csv", "--history-role", "rating=Mine"];
  expect(rectree(args, { "f.csv": sheet })).toContain("1,608,tt0116282,4,imported");
});

test("refusals have stable codes, and name no command-line flag", async () => {
  const few = [file("a.csv", "user,item,rating\nann,a,4\nbob,a,2\n")];
  for (const [call, message] of [
    [() => engine.importRatings(text("a,b\n")), /^bad-file/],
    [() => engine.importRatings("text"), /^bad-option/],
    [() => engine.importRatings(ratings.bytes, { outOf: -1 }), /^bad-option/],
    [() => engine.importRatings(new ArrayBuffer(300e6)), /^too-large/],
    [() => engine.matchRows(7), /^bad-option/],
    [() => pack(), /^bad-option/],
    [() => pack([file("a.csv", "note,wer,artikel\n4,ann,a\n")]), /^ambiguous-file.*the “user column” option$/],
    [() => pack(few), /the “exact” option$/],
    [() => pack(few, { signal: AbortSignal.abort() }), /^closed/],
  ]) {
    expect(await refusal(call())).toMatch(message);
  }
});
