import { load } from "rectree/core";
import { openProfile } from "rectree/profile";
import { afterAll, expect, test, vi } from "vitest";
import { FILMS_2016 } from "../api/films.ts";
import { fixture, PLACE, storage } from "./storage.ts";

const engine = await load({ data: FILMS_2016 });
afterAll(() => engine.close());
const [matrix, fargo] = await engine.items(["2571", "608"]);

test("ratings and marks are stored, undone, and given as a history", async () => {
  const options = { storage: storage() };
  const profile = await openProfile(engine, options);
  const listener = vi.fn();
  profile.subscribe(listener);
  profile.mark(matrix, "watchlist");
  profile.rate(matrix, 4.5);
  profile.mark(fargo, "dismissed");
  profile.rate(matrix, null);
  profile.undo();
  await vi.waitFor(() => expect(listener).toHaveBeenCalledOnce());

  const later = await openProfile(engine, options);
  expect([later.ratingOf(matrix), later.marksOf(matrix), later.problem]).toEqual([4.5, [], null]);
  expect(await later.history()).toMatchObject({ ratings: [{ item: "2571", rating: 4.5 }], exclude: ["608"] });
  later.erase();
  expect(Object.keys(options.storage)).toEqual([]);
});

test("it opens the page's profile, and takes its backups and imports", async () => {
  const pages = await openProfile(engine, { place: PLACE, storage: storage(JSON.parse(fixture("storage-v1.json"))) });
  const profile = await openProfile(engine, { storage: storage() });
  expect(await profile.restore(pages.backup())).toBe(pages.entries.length);
  expect(profile.ratingOf(matrix)).toBe(4.5);
  const sheet = new TextEncoder().encode("Title,Year,Rating\nFargo,1996,8/10\n");
  expect(await profile.addImport(await engine.importRatings(sheet))).toBe(1);
  expect(profile.ratingOf(fargo)).toBe(4);
});

test("what could not be read back is refused, and without storage it goes on in memory", async () => {
  const profile = await openProfile(engine);
  for (const rating of [6, Number.NaN, "4", undefined]) expect(() => profile.rate(matrix, rating)).toThrow("0.5 to 5");
  expect(() => profile.rate("2571", 4)).toThrow("not only its id");
  expect(() => profile.mark(matrix, "loved")).toThrow("the marks are");
  profile.rate(matrix, 3);
  expect([profile.ratingOf(matrix), profile.problem]).toEqual([3, "refused"]);
});

test("rectree/core has no data of its own", async () => {
  await expect(load()).rejects.toMatchObject({ code: "bad-option" });
});
