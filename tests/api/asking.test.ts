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
