import type { JSX } from "preact";
import type { FilterProps } from "../components/Filters.tsx";
import { Hero } from "../components/Hero.tsx";
import { Icon } from "../components/Icon.tsx";
import { Questions } from "../components/Questions.tsx";
import { Recommendations } from "../components/Recommendations.tsx";
import { Sapling } from "../components/Sapling.tsx";
import { useSession } from "../session.ts";

export function Home(props: FilterProps): JSX.Element {
  const { words } = useSession();
  return (
    <>
      <Hero
        action={
          <a class="button" href="#/import">
            <Icon name="in" /> {words.isFilm ? "Import from Letterboxd or IMDb" : `Import your ${words.rating}s`}
          </a>
        }
      >
        <Sapling />
      </Hero>
      <div class="home">
        <Questions count={8} />
        <Recommendations {...props} />
      </div>
    </>
  );
}
