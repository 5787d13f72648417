/** No rating that nobody meant, by mouse, keyboard or touch. */
import {
  button,
  cards,
  csv,
  entries,
  expect,
  find,
  giveStars,
  go,
  rate,
  stored,
  test,
  titles,
  visit,
} from "./visitor.ts";

const tiles = (page) => page.locator(".question");
const tileNames = (page) =>
  tiles(page)
    .getByRole("link")
    .evaluateAll((links) => links.map((link) => link.ariaLabel));
const toast = (page) => page.locator(".toast");

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Gives the engine time to answer, and a list that wrongly followed it time to change. */
const pause = (page) => page.waitForTimeout(1000);

/** Where a finger gives `stars` on the first control in `within`. */
async function starAt(within, stars) {
  const slider = within.getByRole("slider").first();
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  return [x + (width * (stars - 0.25)) / 5, y + height / 2];
}

test.beforeEach(async ({ page, host }) => {
  await visit(page, host.url);
  await expect(tiles(page)).toHaveCount(8);
});

test.describe("with a mouse", () => {
  test("keys after a click scroll, and change no rating", async ({ page }) => {
    const [[first], [tile]] = [await titles(page), (await tileNames(page)).slice(-1)];
    await giveStars(cards(page).first(), 5);
    await press(page, "ArrowDown", "ArrowDown", "ArrowDown");
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await giveStars(tiles(page).last(), 2);
    await press(page, "PageDown", "End", "ArrowLeft");
    await page.locator("footer p").click();
    expect(await stored(page)).toEqual({ [first]: 5, [tile]: 2 });
  });

  test("Space after Dismiss dismisses nothing more, and the list waits for the pointer to leave", async ({ page }) => {
    await rate(page, "Fargo", 5);
    await expect(cards(page).first()).toContainText("Because you liked Fargo");
    const before = await titles(page);
    await button(cards(page).first(), /^Dismiss/).dblclick();
    await pause(page);
    expect(await titles(page)).toEqual(before);
    await press(page, "Space", "Space");
    await page.mouse.move(0, 0);
    await expect.poll(() => titles(page)).not.toContain(before[0]);
    expect(await stored(page)).toEqual({ Fargo: 5, [before[0]]: "dismissed" });
  });

  test("Down in the search results moves on, and leaves the rating", async ({ page }) => {
    const row = await find(page, "Toy Story");
    await giveStars(row, 4);
    await press(page, "ArrowDown");
    await expect(row.getByRole("link")).toBeFocused();
    await press(page, "Tab", "3", "Enter", "ArrowDown");
    await expect(page.locator(".results a").nth(1)).toBeFocused();
    expect(await stored(page)).toEqual({ "Toy Story": 3 });
  });

  test("a tile is replaced only when answered and left, and Undo brings it back", async ({ page }) => {
    const before = await tileNames(page);
    const places = async () => (await tileNames(page)).map((name) => before.indexOf(name));
    await giveStars(tiles(page).first(), 5);
    await button(tiles(page).nth(1), /Haven’t seen/).click();
    await expect.poll(places).toEqual([-1, 1, 2, 3, 4, 5, 6, 7]);
    await pause(page);
    expect(await places()).toEqual([-1, 1, 2, 3, 4, 5, 6, 7]);
    await page.mouse.move(0, 0);
    await expect.poll(places).toEqual([-1, -1, 2, 3, 4, 5, 6, 7]);
    await button(page, "Undo").click();
    await expect.poll(places).toEqual([-1, 1, 2, 3, 4, 5, 6, 7]);
  });

  test("a removed entry gives its place to no other under the pointer", async ({ page }) => {
    for (const title of ["Fargo", "Heat"]) await rate(page, title, 4);
    await go(page, "My ratings");
    await button(page, "Remove Heat").click();
    await pause(page);
    await page.mouse.down();
    await page.mouse.up();
    await page.mouse.move(0, 0);
    await expect(entries(page)).toHaveText(["Fargo"]);
    expect(await stored(page)).toEqual({ Fargo: 4 });
  });
});

test.describe("with the keyboard", () => {
  test("a card and a tile stay with their film while they have the focus", async ({ page }) => {
    for (const row of [cards(page).first(), tiles(page).last()]) {
      const slider = row.getByRole("slider");
      await slider.focus();
      const name = await slider.getAttribute("aria-label");
      await press(page, "4", "Enter");
      await pause(page);
      await expect(page.locator(":focus")).toHaveAttribute("aria-label", name);
      await press(page, "ArrowRight", "Tab");
      await page.getByRole("searchbox").focus();
      await expect(slider).not.toHaveAttribute("aria-label", name);
    }
    expect(Object.values(await stored(page))).toEqual([4.5, 4.5]);
  });

  test("the keys that scroll rate nothing", async ({ page }) => {
    for (const key of ["ArrowDown", "ArrowUp", "PageDown", "PageUp", "End", "Home"]) {
      await cards(page).first().getByRole("slider").focus();
      await press(page, key, "Space", "Tab");
    }
    expect(await stored(page)).toEqual({});
  });

  test("the focus comes back to a film that was rated in its sheet", async ({ page }) => {
    const [first] = await titles(page);
    await cards(page).first().getByRole("link").first().press("Enter");
    await page.getByRole("dialog").getByRole("slider").focus();
    await press(page, "5", "Enter");
    await pause(page);
    await page.goBack();
    await expect(page.locator("a:focus")).toHaveText(first);
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  for (const [name, rows] of Object.entries({ tile: tiles, card: cards })) {
    test(`a second tap on a ${name} corrects the first`, async ({ page }) => {
      const slider = rows(page).first().getByRole("slider");
      const label = await slider.getAttribute("aria-label");
      const [first, second] = [await starAt(rows(page), 4.5), await starAt(rows(page), 5)];
      await page.touchscreen.tap(...first);
      await pause(page);
      await page.touchscreen.tap(...second);
      await expect(slider).not.toHaveAttribute("aria-label", label);
      expect(await stored(page)).toEqual({ [label.replace("Rate ", "")]: 5 });
    });
  }

  test("a warning that the first tap brings on moves nothing from under the finger", async ({ page }) => {
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    const row = cards(page).nth(1);
    const spot = await starAt(row, 4.5);
    await page.touchscreen.tap(...spot);
    await expect(page.getByRole("alert")).toContainText("storage is full");
    expect((await starAt(row, 4.5))[1]).toBeCloseTo(spot[1], -0.5);
  });

  test("the toast covers no control, wherever the page is scrolled, and takes its own taps", async ({ page }) => {
    for (let offset = 0; offset < 900; offset += 45) {
      await page.evaluate((top) => scrollTo(0, top), offset);
      const controls = await page
        .locator("main :is([role=slider], button)")
        .evaluateAll((all) =>
          all.map((control) => ({ ...control.getBoundingClientRect().toJSON(), isRating: control.role === "slider" })),
        );
      const target = controls.findLast(
        ({ isRating, top, bottom, right }) => isRating && top > 0 && bottom < 640 && right < 360,
      );
      if (!target) continue;
      await page.touchscreen.tap(target.left + target.width * 0.85, target.top + 20);
      await expect(toast(page)).toContainText(": 4.5 stars");
      const { x, y, width, height } = await toast(page).boundingBox();
      const covered = controls.filter(
        (box) => box.left < x + width && box.right > x && box.top < y + height && box.bottom > y,
      );
      expect(covered).toEqual([]);
      await button(page, "Undo").tap();
      await expect(toast(page)).toHaveText(/^Undone/);
      await toast(page).tap();
      await expect(page.getByRole("dialog")).toHaveCount(0);
      expect(await stored(page)).toEqual({});
    }
    await expect(toast(page)).toBeVisible();
  });

  test("an import's toast covers no control of the view that follows", async ({ page }) => {
    await page.getByRole("link", { name: /^Import/ }).tap();
    await page.getByLabel("Choose a file").setInputFiles(csv("films.csv", "Title,Year,Rating\nFargo,1996,5"));
    await page.getByText("Row by row").evaluate((heading) => heading.scrollIntoView());
    await button(page, "Import 1 film").tap();
    await expect(tiles(page)).toHaveCount(8);
    await expect(cards(page)).toHaveCount(10);
    const box = await toast(page).boundingBox();
    const controls = await page.locator("input, nav a, main :is([role=slider], button, .button)").all();
    const covered = (await Promise.all(controls.map((control) => control.boundingBox()))).filter(
      ({ x, y, width, height }) =>
        x < box.x + box.width && x + width > box.x && y < box.y + box.height && y + height > box.y,
    );
    expect(covered).toEqual([]);
  });

  test('"None of these" marks the tiles in view, and Undo brings them back', async ({ page }) => {
    const before = await tileNames(page);
    await button(page, "None of these").tap();
    await expect(toast(page)).toContainText("Haven’t seen 2 films");
    expect(await stored(page)).toEqual({ [before[0]]: "unseen", [before[1]]: "unseen" });
    await expect
      .poll(async () => (await tileNames(page)).map((name) => before.indexOf(name)))
      .toEqual([-1, -1, 2, 3, 4, 5, 6, 7]);
    await button(page, "Undo").tap();
    await expect.poll(() => tileNames(page)).toEqual(before);
  });

  test("a sheet has one cross, which closes it, and Dismiss is named", async ({ page }) => {
    await tiles(page).first().getByRole("link").tap();
    const sheet = page.getByRole("dialog");
    await expect(sheet.getByText("Dismiss")).toBeVisible();
    const cross = await button(sheet, "Close").locator("path").getAttribute("d");
    await sheet.locator(`path[d="${cross}"]`).locator("..").tap();
    await expect(sheet).toBeHidden();
    expect(await stored(page)).toEqual({});
  });
});
