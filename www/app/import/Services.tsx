import type { JSX } from "preact";
import { useSession } from "../session.ts";

const FILM_SERVICES = [
  ["Letterboxd", "The export zip from your settings, as it was downloaded"],
  ["IMDb", "The export of your ratings, or of your watchlist"],
  ["Trakt, Simkl", "The export zip, its JSON, or a CSV"],
  ["Netflix", "The zip of your personal information, or your viewing history"],
  ["MovieLens, Criticker, TMDB, Douban, Kinopoisk", "The CSV export of your ratings"],
];

export function Services(): JSX.Element {
  const { words } = useSession();
  const sheet = ["A sheet of your own", "A CSV with the columns title and rating, and year if you have it"];
  return (
    <section class="panel" aria-labelledby="services">
      <h2 id="services">What works</h2>
      <dl class="services">
        {[...(words.isFilm ? FILM_SERVICES : []), sheet].map(([name, advice]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class="quiet">{advice}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
