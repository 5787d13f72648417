import {
  BACKUP,
  button,
  cards,
  download,
  entries,
  expect,
  find,
  giveStars,
  go,
  rate,
  test,
  upload,
  visit,
} from "./visitor.ts";

test("a rating survives closing the tab at once, and stays with its own site", async ({ page, context, host }) => {
  await visit(page, host.url);
  await giveStars(await find(page, "Fargo"), 4);
  await page.close();
  const next = await context.newPage();
  await next.goto(`${host.url}#/ratings`);
  await expect(entries(next)).toHaveText(["Fargo"]);
  await next.goto(`${host.origin}/another/#/ratings`);
  await expect(next.getByText("Nothing here yet")).toBeVisible();
});

test("two tabs stay in step", async ({ page, context, host }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await tab.goto(`${host.url}#/ratings`);
  await rate(page, "Fargo", 4);
  await rate(other, "Alien", 3);
  for (const tab of [page, other]) await expect(entries(tab)).toHaveText(["Alien", "Fargo"]);
  await button(other, "Remove Fargo").click();
  await expect(entries(page)).toHaveText(["Alien"]);
});

test.describe("in an app that was installed from Safari", () => {
  test.use({ userAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148" });

  test("the empty start is explained, and a backup mends it", async ({ page, host }) => {
    await visit(page, host.url);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.addInitScript(() => Object.assign(navigator, { standalone: true }));
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("starts empty");
    await page.getByRole("link", { name: "Restore a backup" }).click();
    await upload(page, "Restore a backup", BACKUP);
    await expect(entries(page)).toContainText(["The Matrix"]);
    await go(page, "For you");
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
});

const FAULTS = {
  "does not let the page store": () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    }),
  "storage is full": () => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  },
  "cannot be read": () => localStorage.setItem("rectree /films/default.rtree tt0116282", "{"),
};

for (const [message, fault] of Object.entries(FAULTS)) {
  test(`the page goes on in memory after "${message}"`, async ({ page, host }) => {
    await page.addInitScript(fault);
    await visit(page, host.url);
    const stored = () => page.evaluate(() => JSON.stringify(localStorage).length).catch(() => "refused");
    const before = await stored();
    await rate(page, "Fargo", 5);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(cards(page).first()).toContainText("Because you liked Fargo");
    expect(JSON.parse(await download(page, "Save a backup")).entries).toMatchObject([{ id: "tt0116282" }]);
    await go(page, "My ratings");
    await expect(entries(page)).toHaveText(["Fargo"]);
    expect(await stored()).toBe(before);

    await expect(page.getByRole("alert")).toContainText("not be kept if you reload");
    const asking = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload(), 100));
    await (await asking).dismiss();
    await expect(entries(page)).toHaveText(["Fargo"]);
  });
}
