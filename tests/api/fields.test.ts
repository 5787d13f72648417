/** What is known about an item, and items that nobody has rated. */
import { load, pack } from "rectree";
import { describe, expect, test } from "vitest";

const file = (name, rows) => ({ name, bytes: new TextEncoder().encode(rows.join("\n")) });

describe("an owner's catalogue", async () => {
  const ratings = file("ratings.csv", ["user,item,rating", "ann,a,5", "ann,b,1", "bob,a,4", "bob,b,2"]);
  const items = file("items.csv", [
    "id,title,year,other titles,creator,cast,tags,minutes,language,audience,summary,like",
    "a,Harbour,1990,,,,,,,,,",
    "b,Meadow,1991,,,,,,,,,",
    'c,Lantern,2030,Lyhty|Laterne,"Ida Roe|Max Poe, Jr.",Una Vale|Tom Reed,eerie|slow-burn,95,Finnish,teen,A keeper waits for a ship.,a',
  ]);
  const engine = await load({ data: (await pack({ ratings, items }, { exact: true })).bytes });

  test("gives every field, and null or nothing for what is unknown", async () => {
    expect(await engine.items(["c", "a"])).toMatchObject([
      {
        creator: "Ida Roe, Max Poe, Jr.",
        creators: ["Ida Roe", "Max Poe, Jr."],
        cast: ["Una Vale", "Tom Reed"],
        tags: ["eerie", "slow-burn"],
        minutes: 95,
        language: "Finnish",
        audience: "teen",
        summary: "A keeper waits for a ship.",
        estimated: true,
      },
      {
        creator: null,
        creators: [],
        cast: [],
        tags: [],
        minutes: null,
        audience: null,
        summary: null,
        estimated: false,
      },
    ]);
  });

  test.each([
    ["lantern", "title", "Lantern"],
    ["laterne", "otherTitle", "Laterne"],
    ["max poe jr", "creator", "Max Poe, Jr."],
    ["reed", "cast", "Tom Reed"],
    ["slow burn", "tag", "slow-burn"],
    ["finnish", "language", "Finnish"],
    ["keeper ship", "summary", "A keeper waits for a ship."],
  ])('a search for "%s" says what it matched', async (typed, field, text) => {
    expect(await engine.search(typed)).toMatchObject([{ item: "c", foundBy: { field, text } }]);
  });
});

describe("the default films", async () => {
  const engine = await load();

  test("match rows from IMDb and Trakt that have ids which the catalogue lacks", async () => {
    const imdb = file("ratings.csv", ["Const,Your Rating,Title,Year,Title Type", "tt6751668,9,Parasite,2019,Movie"]);
    const movie = { title: "Parasite", year: 2019, ids: { imdb: "tt6751668", tmdb: 496243 } };
    const trakt = file("ratings-movies.json", [JSON.stringify([{ rating: 9, type: "movie", movie }])]);
    for (const { name, bytes } of [imdb, trakt]) {
      expect((await engine.importRatings(bytes, { name })).ratings).toEqual([{ item: "parasite-2019", rating: 4.5 }]);
    }
  });

  test("are asked about in the years that the visitor rates", async () => {
    async function recentShare(years) {
      const rated = await engine.recommend([], { count: 20, ...years });
      const asked = await engine.ask(
        rated.map(({ item }) => ({ item, rating: 4 })),
        { count: 16 },
      );
      return asked.filter(({ year }) => year > 2016).length / asked.length;
    }
    expect(await recentShare({ fromYear: 2017 })).toBeGreaterThan(0.5);
    expect(await recentShare({ toYear: 1999 })).toBeLessThan(0.25);
  });
});

test("shelves take a watchlist and conditions, and refuse an order of their own", async () => {
  const engine = await load();
  const ratings = ["6", "8798", "47"].map((item) => ({ item, rating: 5 }));
  const shelves = await engine.shelves(ratings, { count: 4, toYear: 2010, watchlist: ["858", "parasite-2019"] });
  expect(shelves[0]).toMatchObject({ kind: "taste", branch: expect.any(Number), items: { length: 4 } });
  expect(shelves.at(-1)).toMatchObject({ kind: "watchlist", items: [{ title: "The Godfather" }] });
  await expect(engine.shelves(ratings, { discovery: 1 })).rejects.toThrow(/discovery/);
});

test("images, prices and named columns go from a catalogue to a filtered list", async () => {
  const ratings = file("orders.csv", ["user,item", "ann,a", "ann,b", "bob,b", "bob,c"]);
  const items = file("products.csv", [
    "id,title,price,colour,grams,margin",
    "a,Kite,9.99,red,250,0.4",
    "b,Drum,25,red,1200,0.5",
    "c,Ball,3,green,,0.6",
  ]);
  const options = { exact: true, fields: ["colour", "grams"], currency: "EUR", imagePattern: "/images/{id}.jpg" };
  const engine = await load({ data: (await pack({ ratings, items }, options)).bytes });
  const conditions = [{ anyOf: [{ field: ["colour", "Red"] }] }, { anyOf: [{ fieldRange: ["grams", [null, 500]] }] }];
  const list = await engine.recommend([{ item: "c", weight: 0.3 }], { conditions });
  expect(list.map(({ image, price, fields }) => [image, price, engine.info.currency, fields])).toEqual([
    ["/images/a.jpg", 9.99, "EUR", { colour: "red", grams: "250" }],
  ]);
  await expect(engine.recommend([{ item: "c", weight: 2 }])).rejects.toMatchObject({ code: "bad-rating" });
});
