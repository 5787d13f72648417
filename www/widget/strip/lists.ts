/** `strip-engine.js`: answers every strip of a page, with one engine for each data file. It reads nothing stored. */
import { itemLink } from "../../app/route.ts";
import { dotted, makersOf } from "../../app/words.ts";
import { load } from "../../engine/browser.ts";
import { messageOf, RecTreeError } from "../../engine/error.ts";
import { priceText } from "../../engine/price.ts";
import type { BrowseOptions, Condition, Engine, Item } from "../../engine/types.ts";
import { attributesIn, idIn, namesIn } from "../attributes.ts";
import { addressOf, distinct, find, idProblem, textsOf, withSpares } from "../items.ts";
import { type Answer, type Card, type Question, STRIP_COUNT } from "./protocol.ts";

type Attributes = ReturnType<typeof attributesIn>;

const engines = new Map<string, Promise<Engine>>();

function engineFor(data: string): Promise<Engine> {
  const engine = engines.get(data) ?? load({ data, prepareImports: false });
  engines.set(data, engine);
  engine.catch(() => engines.delete(data));
  return engine;
}

function refuse(problem: string | null | undefined): void {
  if (problem) throw new RecTreeError("bad-option", problem);
}

/** The known items among those that `item` names: one, or a basket between commas. An id may itself hold a comma. */
async function subjectsOf(engine: Engine, { text }: Attributes): Promise<Item[]> {
  const [whole] = await engine.items([text("item")]);
  if (whole) return [whole];
  const ids = namesIn(text("item")).map(idIn);
  for (const id of ids) refuse(await idProblem(engine, id));
  const found = await Promise.all(ids.map((id) => find(engine, id, ids.length === 1 ? text("item-title") : "")));
  return (await engine.items(found.flatMap((name) => name?.item ?? []))).filter((item) => item !== null);
}

function conditionsIn(json: string): Condition[] {
  try {
    return [JSON.parse(json || "[]")].flat();
  } catch (error) {
    throw new RecTreeError("bad-option", `conditions must be JSON: ${messageOf(error)}`);
  }
}

async function filtersOf(engine: Engine, { text, genres }: Attributes): Promise<BrowseOptions> {
  const asked = text("query") ? await engine.understand(text("query")) : null;
  refuse(asked?.unknown.length ? `query has words that are not understood: ${asked.unknown.join(", ")}` : null);
  return {
    genres: genres(engine.info.genres),
    only: text("only") ? namesIn(text("only")).map(idIn) : undefined,
    conditions: [...conditionsIn(text("conditions")), ...(asked?.options.conditions ?? [])],
    like: asked?.options.like,
  };
}

async function listOf(engine: Engine, attributes: Attributes): Promise<Item[]> {
  const { text, choice, problems } = attributes;
  const mode = text("item") || text("mode") ? choice("mode", ["similar", "together", "trending"]) : "trending";
  const count = attributes.count(STRIP_COUNT);
  choice("layout", ["row", "grid"]);
  choice("images", ["on", "off"]);
  const options = { ...(await filtersOf(engine, attributes)), count: withSpares(count) };
  refuse(problems[0]);
  const subjects = await subjectsOf(engine, attributes);
  const ids = subjects.map(({ item }) => item);
  const items = await (mode === "trending" ? engine.trending(options) : engine.similar(ids, { ...options, mode }));
  return distinct(items, [...subjects, ...(await engine.items(namesIn(text("exclude")).map(idIn)))], count);
}

function cardOf(item: Item, { info }: Engine, { text }: Attributes, { site, page, language }: Question): Card {
  const fullPage = new URL("index.html", site);
  if (text("data")) fullPage.searchParams.set("data", text("data"));
  const link = addressOf(item, "link", text("link-pattern"), page) ?? itemLink(fullPage, item.item);
  const image = text("images").toLowerCase() === "off" ? null : addressOf(item, "image", text("image-pattern"), page);
  const price = item.price === null ? "" : priceText(item.price, info.currency, language || undefined);
  const detail = price ? "" : dotted([item.year, makersOf(item)]);
  return { item: { ...item, link, image }, texts: { ...textsOf(item), link, image: image ?? "", price, detail } };
}

export async function answer(question: Question): Promise<Answer> {
  const attributes = attributesIn(question.query);
  let engine: Engine | undefined;
  try {
    const started = await engineFor(new URL(attributes.text("data") || "default.rtree", question.site).href);
    engine = started;
    return { cards: (await listOf(started, attributes)).map((item) => cardOf(item, started, attributes, question)) };
  } catch (error) {
    const { code = "crashed", isMissing = false } = error instanceof RecTreeError ? error : {};
    const mayBeBlocked = !engine && !isMissing && !["bad-data", "newer-data"].includes(code);
    const advice = isMissing ? ". Upload that file, or correct the attribute data, which leads from widget.js" : "";
    return { cards: [], error: { code, message: messageOf(error) + advice }, mayBeBlocked };
  }
}
