import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { startHost } from "../../scripts/static-host.ts";
import { rectree } from "../api/command-line.ts";
import { FILMS_2016 } from "../api/films.ts";

export { expect };

export const test = base.extend({
  /** The file that the site has as its default. */
  films: [FILMS_2016, { option: true }],
  host: async ({ films }, use) => {
    const host = await startHost("dist/site", { data: films });
    await use(host);
    host.close();
  },
  /** Every test ends with an empty console, unless it takes out what it expects. */
  logged: [
    async ({ context }, use) => {
      const lines = [];
      context.on(
        "console",
        (message) => message.text().includes("blocked by Playwright") || lines.push(message.text()),
      );
      context.on("weberror", (error) => lines.push(String(error.error())));
      await use(lines);
      expect(lines).toEqual([]);
    },
    { auto: true },
  ],
});

export const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
export const cards = (page) => page.getByRole("list", { name: "Recommendations" }).getByRole("listitem");
export const titles = (page) => cards(page).getByRole("heading").allTextContents();
export const searchBox = (page) => page.getByRole("search").getByRole("searchbox");
export const entries = (page) => page.locator(".entries .row-title > :first-child");
export async function go(page, name) {
  const link = page.getByRole("navigation").getByRole("link", { name });
  await link.click();
  await expect(link).toHaveAttribute("aria-current", "page");
}

/** What is stored, by title: a rating's value, or else the marks. */
export const stored = (within) =>
  within.locator("html").evaluate(() => {
    const kept = Object.entries(localStorage).filter(([key]) => !key.includes(" #"));
    const entries = kept.map(([, text]) => JSON.parse(text));
    return Object.fromEntries(entries.map(({ title, rating, marks }) => [title, rating?.value ?? marks.join()]));
  });

export async function visit(page, url) {
  await page.goto(url);
  await expect(cards(page).first()).toBeVisible();
}

/** Clicks the first rating control in `within`, at a part of its width. */
export async function slide(within, part) {
  const slider = within.getByRole("slider").first();
  const { width, height } = await slider.boundingBox();
  await slider.click({ position: { x: width * part, y: height / 2 } });
}

export const giveStars = (within, stars) => slide(within, (stars - 0.25) / 5);

export async function find(page, title, typed = title) {
  await searchBox(page).fill(typed);
  const row = page.getByRole("list", { name: "Search results" }).getByRole("listitem").first();
  await expect(row.getByRole("link")).toHaveText(title);
  return row;
}

export async function rate(page, title, stars) {
  await giveStars(await find(page, title), stars);
  await searchBox(page).press("Escape");
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).first().click()]);
  return readFileSync(await file.path(), "utf8");
}

export const upload = (page, label, text) =>
  page
    .getByLabel(label)
    .setInputFiles({ name: "backup.json", mimeType: "application/json", buffer: Buffer.from(text) });

/** Once `shown` is there, neither the page nor what lies over it scrolls sideways. */
export async function checkWidth(page, shown) {
  await expect(shown.first()).toBeVisible();
  const tooWide = await page
    .locator("html, dialog, .results")
    .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName));
  expect.soft(tooWide, String(shown)).toEqual([]);
}

/** Once `shown` is there, the page has no axe violation and does not scroll sideways. */
export async function checkView(page, shown) {
  await checkWidth(page, shown);
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ preload: false, resultTypes: ["violations"] })
    .analyze();
  expect.soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

export const LOOKS = [
  ["light", 1280],
  ["dark", 360],
];

export const csv = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

/** Drops files, given as their text by their names, on the page. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export const TODAYS_FILMS = "dist/site/default.rtree";

/** Puts entries in storage as the first release did, and opens `url`. */
export async function returnWith(page, url, kept) {
  await page.goto(url);
  await page.evaluate((kept) => {
    for (const { id, ...entry } of kept)
      localStorage.setItem(`rectree /films/default.rtree ${id}`, JSON.stringify(entry));
  }, kept);
  await page.reload();
}

export const stars = (within, title) => within.getByRole("slider", { name: `Rate ${title}`, exact: true });

export const BACKUP = readFileSync("tests/profile/fixtures/backup-v1.json", "utf8");

/** A backup of films, each an id, a title, a year and perhaps its stars. The first is the oldest. */
export function backupOf(films) {
  const rated = ([id, title, year, value = 4], at) => ({ id, title, year, rating: { value, min: 0.5, max: 5 }, at });
  return JSON.stringify({ format: "rectree-backup", version: 1, entries: films.map(rated) });
}

/** Ratings of 30 items. `rating` maps 0 to 1 onto their scale; without it they are positive-only. */
export function table(rating?) {
  const rows = [rating ? "user,item,rating" : "user,item"];
  for (let user = 0; user < 60; user++) {
    for (let item = 0; item < 30; item++) {
      const level = ((item % 2 === user % 2 ? 6 : 0) + ((user * 7 + item * 3) % 5)) / 10;
      if ((user + item * item) % 3) rows.push([`u${user}`, `i${item}`, ...(rating ? [rating(level)] : [])].join(","));
    }
  }
  return rows.join("\n");
}

/** A data file of that table. */
export function pack({ rating, items, flags = [] }) {
  const files = { "ratings.csv": table(rating), ...(items && { "items.csv": items }) };
  const args = [
    "pack",
    "ratings.csv",
    "--exact",
    "-o",
    "out.rtree",
    ...(items ? ["--items", "items.csv"] : []),
    ...flags,
  ];
  return rectree(args, files, (folder) => readFileSync(`${folder}/out.rtree`));
}
