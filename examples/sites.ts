/** Serves each example, and RecTree on another origin. It does what a shop's or a blog's own software would. */
import { readFileSync } from "node:fs";
import { pack } from "rectree";
import { type Host, startHost } from "../scripts/static-host.ts";

type Values = Record<string, string>;
/** A page's file name, its template and what fills that. */
type Page = [name: string, template: string, values: Values];

const read = (path: string) => readFileSync(`examples/${path}`, "utf8");

function filled(template: string, values: Values): string {
  return read(template).replace(/{{(.+?)}}/g, (_, name) => values[name] ?? "");
}

function shopPages(): Page[] {
  const cellsOf = (line: string) => [...line.matchAll(/"([^"]*)"|[^,]+/g)].map(([cell, quoted]) => quoted ?? cell);
  const [names = [], ...rows] = read("shop/products.csv").trim().split(/\r?\n/).map(cellsOf);
  const products: Values[] = rows.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at] ?? ""])));
  return [
    ["index", "home", { title: "Welcome" }],
    ["basket", "basket", { title: "Your basket" }],
    ...products.map((product): Page => [product.Handle ?? "", "product", { ...product, title: product.Title ?? "" }]),
  ];
}

function blogPages(): Page[] {
  const reviews: Values[] = JSON.parse(read("blog/reviews.json"));
  const reviewed = reviews.map(({ imdb }) => imdb).join();
  return [
    ["index", "home", { title: "Recent reviews", reviewed }],
    ...reviews.map((review): Page => [review.imdb ?? "", "review", { ...review, reviewed }]),
  ];
}

async function serve(example: string, pages: Page[], rectree: Host): Promise<Host> {
  const host = await startHost(`examples/${example}`);
  for (const [name, template, values] of pages) {
    const content = filled(`${example}/${template}.html`, values);
    host.overrides.set(
      `${name}.html`,
      filled(`${example}/layout.html`, { ...values, content, rectree: rectree.origin }),
    );
  }
  // Another name than RecTree's, so that the browser takes the two for different sites.
  return Object.assign(host, { url: `${host.origin.replace("127.0.0.1", "localhost")}/${example}/` });
}

export async function serveExamples(): Promise<Record<"rectree" | "shop" | "blog", Host>> {
  const table = (name: string) => ({ name, bytes: readFileSync(`examples/shop/${name}`) });
  const files = { ratings: table("orders.csv"), items: table("products.csv") };
  const { bytes } = await pack(files, { name: "shop", noun: "product", currency: "GBP", linkPattern: "{Handle}.html" });
  const rectree = await startHost();
  rectree.overrides.set("shop.rtree", bytes);
  return { rectree, shop: await serve("shop", shopPages(), rectree), blog: await serve("blog", blogPages(), rectree) };
}
