import { readFileSync } from "node:fs";
import {
  button,
  cards,
  checkView,
  csv,
  drop,
  expect,
  find,
  LOOKS,
  rate,
  slide,
  table,
  test,
  visit,
} from "./visitor.ts";

const ratings = `${table((level) => level * 10).replace("user,item,rating", "wer,item,rating")}\nu1,i1,good\n`;
const books = `id,title\n${Array.from({ length: 30 }, (_, n) => `i${n},Volume ${n}`).join("\n")}`;

for (const [colorScheme, width] of LOOKS) {
  test(`tables are settled, packed, tried and published: ${colorScheme}, ${width} px`, async ({ page, host }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await visit(page, host.url);
    await rate(page, "Fargo", 5);
    const stored = () => page.evaluate(() => ({ ...localStorage }));
    const before = await stored();
    expect(host.requests.filter(({ url }) => url.includes("pack"))).toEqual([]);
    await page.getByRole("link", { name: "Pack your own data" }).click();
    await checkView(page, page.getByText("Drop your tables here"));

    await drop(page, { "shop.csv": ratings, "books.csv": books });
    await checkView(page, page.getByRole("alert").getByText("the role “User” below"));
    await page.getByLabel("One item").fill("book");
    await page.getByLabel("Role of wer").selectOption("User");
    await expect(page.getByRole("region", { name: "shop.csv" })).toContainText(
      new RegExp(`1 dropped: .*number\\s*line ${ratings.split("\n").length - 1}`),
    );
    await checkView(page, page.getByText("histories are mixed"));

    await button(page, "Try it").click();
    await slide(await find(page, "Volume 2"), 0.98);
    await page.getByRole("searchbox").press("Escape");
    await checkView(page, cards(page).getByText("Because you liked"));
    await button(page, "Back to the report").click();
    await expect(page.getByLabel("Role of wer")).toHaveValue("user");
    await button(page, "Try it").click();
    await expect(button(page, "Back to the report")).toBeVisible();
    await page.goBack();
    await expect(page.getByLabel("One item")).toHaveValue("book");
    expect(await stored()).toEqual(before);

    const [file] = await Promise.all([page.waitForEvent("download"), button(page, /^Download/).click()]);
    expect(file.suggestedFilename()).toBe("shop.rtree");
    host.overrides.set("default.rtree", readFileSync(await file.path()));
    await visit(page, host.url);
    await expect(page.getByPlaceholder("Search books")).toBeVisible();
    expect(host.requests.filter(({ method, bodyBytes }) => method !== "GET" || bodyBytes)).toEqual([]);
  });
}

test("files can be given roles, and a file is withdrawn when its settings change", async ({ page, host }) => {
  await page.goto(`${host.url}pack.html`);
  await page.getByLabel("Exact").check();
  await page
    .getByLabel("Choose files")
    .setInputFiles([csv("a.csv", table().replace("user,item\n", "")), csv("b.csv", "id,year\ni1,1999")]);
  await expect(page.getByRole("alert")).toContainText("no table of ratings");
  await page.getByLabel("What a.csv is").selectOption("Ratings");
  await page.getByLabel("What b.csv is").selectOption("Catalogue");
  await expect(page.getByText("The histories are exact")).toBeVisible();
  await page.getByLabel("Exact").uncheck();
  await expect(button(page, /^Download/)).toHaveCount(0);
  await page.getByLabel("Lowest rating").fill("1");
  await button(page, "Pack again").click();
  await expect(page.getByRole("alert")).toContainText("both the lowest and the highest");
});

test("a workbook is read, and an ignored file or title is never called ready", async ({ page, host }) => {
  await page.goto(`${host.url}pack.html`);
  await page.getByLabel("Exact").check();
  const orders = { name: "orders.xls", mimeType: "", buffer: readFileSync("tests/fixtures/cases/orders.xls") };
  const stock = csv("books.csv", "isbn,Aufschrift,price\n014044913X,Emma,4\n");
  await page.getByLabel("Choose files").setInputFiles([orders, stock, csv("todo.txt", "Call the bank\n")]);
  await expect(page.getByRole("region", { name: "orders.xls" })).toContainText("9780140449136");
  await expect(page.locator(".eyebrow")).toHaveText("Packed, but please check");
  await expect(page.locator("p.error")).toContainText([
    "Files not used: todo.txt",
    "No column was taken for the titles",
  ]);
  await button(page, "Remove todo.txt").click();
  await page.getByText("Not used: Aufschrift").click();
  await page.getByLabel("Role of Aufschrift").selectOption("Title");
  await expect(page.locator(".eyebrow")).toHaveText("Ready");
});

test("the page has the visitors' content security policy", () => {
  const policy = (name) => readFileSync(`dist/site/${name}`, "utf8").match(/default-src[^"]+/)[0];
  expect(policy("pack.html")).toBe(policy("index.html"));
});

test("a named column and the currency reach an item's sheet, and no image is fetched", async ({ page, host }) => {
  const rows = Array.from({ length: 30 }, (_, at) => `i${at},Thing ${at},9.5,${host.url}${at}.png,red,secret`);
  await page.goto(`${host.url}pack.html`);
  await page.getByLabel("Other columns to publish").fill("colour");
  await page.getByLabel("Currency").fill("EUR");
  await drop(page, { "ratings.csv": table(), "items.csv": ["id,title,price,image,colour,margin", ...rows].join("\n") });
  await button(page, "Try it").click();
  await cards(page).first().getByRole("link").first().click();
  await expect(page.getByRole("dialog")).toContainText(/€9\.50.*Colourred/);
  await expect(page.getByRole("dialog")).not.toContainText("secret");
  expect(host.requests.filter(({ url }) => /\/\d+\.png$/.test(url))).toEqual([]);
});
