import type { JSX } from "preact";
import { PageHead } from "../components/PageHead.tsx";
import { useSession } from "../session.ts";
import { counted, isModelLabelled } from "../words.ts";

export function About(): JSX.Element {
  const { info, words } = useSession();
  return (
    <div class="prose">
      <PageHead title="About RecTree">
        Your browser has fetched {counted(info.ratings, words.rating)} by {counted(info.users, "person", "people")} and
        a catalogue of {counted(info.items, words.noun, words.plural)}, and works out what you might like from those
        whose taste is near yours.
      </PageHead>
      <h2>Privacy</h2>
      <p>
        Every visitor fetches the same files. Nothing that you rate, search for or are shown is sent anywhere, and the
        page is barred from contacting any other site. A link to another site opens only when you click it.
      </p>
      <p>
        Your {words.rating}s are stored in this browser, unencrypted. Anyone who uses this browser can read them, and so
        can its extensions and other pages on {location.host}.
      </p>
      <h2>The data</h2>
      <p>
        {info.credit || `This data set is called “${info.name}”.`}
        {info.years && ` (${words.plural} from ${info.years[0]} to ${info.years[1]})`}
      </p>
      {isModelLabelled(info) && (
        <p>
          Model-labelled means that an AI model wrote it, so some of it may be wrong. A {words.noun} that is marked
          “Estimated” has no {words.rating}s in the data, and RecTree goes by the {words.plural} that it resembles.
        </p>
      )}
      {info.licence && <p class="licence">{info.licence}</p>}
      <h2>The software</h2>
      <p>
        RecTree is free software, under the MIT or the Apache 2.0 licence, and uses{" "}
        <a href="licences.txt">other free libraries</a>. Its typefaces, Instrument Serif and League Gothic, are under
        the <a href="fonts-licence.txt">SIL Open Font License</a>.
      </p>
    </div>
  );
}
