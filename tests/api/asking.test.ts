/** Requests in words, and the options that they stand for. */
import { load } from "rectree";
import { expect, test } from "vitest";

const engine = await load();
const ratings = [{ item: "2571", rating: 5 }];

test("a request becomes plain options, and its strange words are given back", async () => {
  expect(await engine.understand("Korean or French, under 2 hours, no gore, on Netflix")).toEqual({
    options: {
      conditions: [
        { anyOf: [{ language: "Korean" }, { language: "French" }] },
        { anyOf: [{ minutes: [null, 119] }] },
        { noneOf: [{ tag: "gory" }] },
      ],
      like: [],
    },
    unknown: ["Netflix"],
    isRequest: true,
  });
});

test("recommend, similar and search all take them", async () => {
  const { options } = await engine.understand("for my kids, not in English");
  for (const list of await Promise.all([
    engine.recommend(ratings, options),
    engine.similar("1", options),
    engine.search("the", options),
  ])) {
    expect(list).toHaveLength(10);
    for (const { language, audience } of list) {
      expect(language).not.toBe("English");
      expect(["kids", "family"]).toContain(audience);
    }
  }
});

test("a list for several people can be like an item, and sorted by the lowest prediction", async () => {
  const histories = [ratings, [{ item: "597", rating: 5 }]];
  const list = await engine.recommendTogether(histories, { like: ["5618"], sort: "predicted" });
  const lowest = list.map(({ predictions }) => Math.min(...predictions.map(({ prediction }) => prediction)));
  expect(lowest).toEqual([...lowest].sort((a, b) => b - a));
  expect(list.filter(({ genres }) => genres.includes("Animation")).length).toBeGreaterThan(4);
});

test.each([
  [{ conditions: [{ anyof: [{ tag: "heist" }] }] }, /anyof/],
  [{ conditions: [{ anyOf: [{ tags: "heist" }] }] }, /tags/],
  [{ conditions: [{ anyOf: [{ tag: "heist", genre: "Crime" }] }] }, /conditions/],
  [{ conditions: [{ anyOf: [{ tag: "hiest" }] }] }, /no tag "hiest"/],
  [{ sort: "worst" }, /sort/],
])("%j is refused", async (options, words) => {
  await expect(engine.recommend(ratings, options)).rejects.toMatchObject({
    code: "bad-option",
    message: expect.stringMatching(words),
  });
});

test("similar takes a basket and a mode, and trending takes the options of a list", async () => {
  const ids = async (list) => (await list).map(({ item }) => item);
  const together = await ids(engine.similar(["1", "2571", "no such id"], { mode: "together" }));
  expect(together).toHaveLength(10);
  expect(together).not.toEqual(await ids(engine.similar(["1", "2571"])));
  expect(together.filter((id) => ["1", "2571"].includes(id))).toEqual([]);
  expect(await engine.similar(["no such id"], { mode: "together" })).toEqual([]);
  await expect(engine.similar("1", { mode: "alike" })).rejects.toMatchObject({ code: "bad-option" });
  const trending = await engine.trending({ genres: ["Horror"], count: 5 });
  expect(trending.map(({ genres }) => genres.includes("Horror"))).toEqual(Array(5).fill(true));
});
