import type { Item } from "../engine/types.ts";
import type { Words } from "./words.ts";

/** Where else an item can be read about. A film without an id is searched for by its title and year. */
export function outsideLinks({ item, title, year, imdb, link }: Item, words: Words): [name: string, href: string][] {
  const links: [string, string][] = [];
  if (link && /^https?:\/\//i.test(link)) links.push(["More about it", link]);
  if (imdb) {
    links.push(["IMDb", `https://www.imdb.com/title/${imdb}/`], ["Letterboxd", `https://letterboxd.com/imdb/${imdb}/`]);
  } else if (words.isFilm && title !== item) {
    // Letterboxd takes the words as a step of a path, which can hold no slash.
    const sought = encodeURIComponent(`${title} ${year ?? ""}`.replace(/[/\\]/g, " ").trim());
    links.push(
      ["Search IMDb", `https://www.imdb.com/find/?q=${sought}&s=tt`],
      ["Search Letterboxd", `https://letterboxd.com/search/films/${sought}/`],
    );
  }
  return links;
}
