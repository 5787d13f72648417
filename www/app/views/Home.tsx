import type { JSX } from "preact";
import type { FilterProps } from "../components/Filters.tsx";
import { Hero } from "../components/Hero.tsx";
import { Questions } from "../components/Questions.tsx";
import { Recommendations } from "../components/Recommendations.tsx";
import { Sapling } from "../components/Sapling.tsx";

export function Home(props: FilterProps): JSX.Element {
  return (
    <>
      <Hero>
        <Sapling />
      </Hero>
      <div class="home">
        <Questions count={8} />
        <Recommendations {...props} />
      </div>
    </>
  );
}
