import {
  button,
  cards,
  download,
  entries,
  expect,
  find,
  go,
  pack,
  searchBox,
  slide,
  test,
  titles,
  upload,
  visit,
} from "./visitor.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const books = Array.from(
  { length: 30 },
  (_, n) => `i${n},Volume ${n},${1990 + n},Ann Author,Essays,https://example.org/${n}`,
);
books[1] = `i1,Markup ${MARKUP},1991,${MARKUP},${MARKUP},javascript:alert(1)`;
const items = ["id,title,year,creator,genres,link", ...books].join("\n");

test("books out of ten: the page takes its words from the file, and its text stays text", async ({ page, host }) => {
  const flags = ["--noun", "book", "--credit", `From ${MARKUP}`];
  host.overrides.set("default.rtree", pack({ rating: (level) => level * 10, items, flags }));
  await visit(page, host.url);
  await expect(page.getByRole("contentinfo")).toContainText(`From ${MARKUP}`);
  await button(page, /^Filters/).click();
  await expect(button(page, MARKUP)).toBeVisible();
  await expect(page.locator("body")).not.toContainText(/film|movie|watch|seen/i);

  const row = await find(page, `Markup ${MARKUP}`, "markup");
  await slide(row, 0.02);
  await expect(row.getByRole("slider")).toHaveAttribute("aria-valuetext", "0 out of 10");
  await row.getByRole("link").click();
  await expect(page.getByRole("dialog").getByRole("heading").first()).toHaveText(`Markup ${MARKUP}`);
  await expect(page.locator("img, [href^='javascript']")).toHaveCount(0);
  await page.goto(`${host.url}#/?item=i2`);
  await expect(page.getByRole("link", { name: "More about it" })).toHaveAttribute("href", "https://example.org/2");
  await expect(page.getByRole("dialog")).toContainText("Ann Author");
});

test("an unrelated file of the same name and ids gets none of the ratings, and loses none", async ({ page, host }) => {
  const publish = async (catalogue) => {
    host.overrides.set("default.rtree", pack({ rating: (level) => level * 10, items: catalogue }));
    await page.goto("about:blank");
    await visit(page, host.url);
  };
  const heading = page.locator("#listing");
  await publish(items);
  await slide(await find(page, "Volume 17"), 0.9);
  await expect(heading).toHaveText("Picked for you");
  await go(page, "My ratings");
  const backup = await download(page, "Save a backup");

  await publish(items.replaceAll("Volume", "Recipe"));
  await expect(heading).toHaveText("Most people’s favourites");
  await go(page, "My ratings");
  await upload(page, "Restore a backup", backup);
  await expect(page.getByText("There is nothing new in this file")).toBeVisible();
  await button(page, "Cancel").click();
  await slide(await find(page, "Recipe 17"), 0.1);
  await searchBox(page).press("Escape");
  await expect(entries(page)).toHaveText(["Recipe 17", "Volume 17"]);

  for (const title of ["Volume 17", "Volumes 17: Revised", "Volumes 17"]) {
    await publish(items.replace("Volume 17", title));
    await go(page, "My ratings");
    await expect(entries(page)).toHaveText(["Recipe 17", title]);
    await expect(page.locator(".entries").getByRole("link")).toHaveText([title]);
    await expect(page.getByRole("slider").last()).toHaveAttribute("aria-valuenow", "9");
  }
});

test("a continuous scale with no catalogue", async ({ page, host }) => {
  host.overrides.set(
    "default.rtree",
    pack({ rating: (level) => (level * 19.37 - 9.71).toFixed(2), flags: ["--scale", "-10..10"] }),
  );
  await visit(page, host.url);
  await button(page, /^Filters/).click();
  await expect(page.locator(".filters")).not.toContainText("Genres");
  await expect(page.getByLabel("From year")).toHaveCount(0);
  await slide(cards(page).first(), 0.26);
  await go(page, "My ratings");
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuenow", "-5");
});

test("positive-only data has likes and no predictions", async ({ page, host }) => {
  host.overrides.set("default.rtree", pack({ items }));
  await visit(page, host.url);
  const [first] = await titles(page);
  await button(cards(page).first(), /^Like/).click();
  await page.mouse.move(0, 0);
  await expect(
    cards(page)
      .filter({ hasText: `Because you liked ${first}` })
      .first(),
  ).toBeVisible();
  await expect(page.locator("[role=slider], .forecast")).toHaveCount(0);
  await go(page, "My likes");
  await expect(entries(page)).toHaveText([first]);
});
