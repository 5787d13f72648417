import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { capital } from "../../app/words.ts";
import type { Made } from "./form.ts";
import { elementSnippet, frameSnippet } from "./snippets.ts";

const FORMS = { "Script and element": elementSnippet, "Plain iframe": frameSnippet };
type Form = keyof typeof FORMS;

/** With a `problem`, it offers nothing to copy. */
export function Snippet({ made, problem }: { made: Made; problem: string | null }): JSX.Element {
  const [chosen, setForm] = useState<Form>("Script and element");
  // An iframe can neither be a strip nor hear of views.
  const needsScript = made.tag === "rectree-strip" || "viewed" in made.attributes;
  const form = needsScript ? "Script and element" : chosen;
  const [outcome, setOutcome] = useState({ snippet: "", text: "" });
  const code = useRef<HTMLElement>(null);
  const snippet = FORMS[form](made);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(snippet);
      setOutcome({ snippet, text: "Copied" });
    } catch {
      // There is no clipboard over plain HTTP.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setOutcome({ snippet, text: "Selected: now copy it with the keyboard" });
    }
  }

  if (problem) {
    return (
      <section class="panel snippet" aria-labelledby="snippet">
        <h2 id="snippet">Put this right first</h2>
        <p class="error" role="alert">
          {capital(problem)}
        </p>
      </section>
    );
  }
  return (
    <section class="panel snippet" aria-labelledby="snippet">
      <h2 id="snippet">Paste this into your page</h2>
      <div class="chips">
        {(needsScript ? [] : (Object.keys(FORMS) as Form[])).map((name) => (
          <button key={name} type="button" class="chip" aria-pressed={name === form} onClick={() => setForm(name)}>
            {name}
          </button>
        ))}
      </div>
      <pre>
        <code ref={code}>{snippet}</code>
      </pre>
      <div class="buttons">
        <button type="button" class="button primary" onClick={copy}>
          Copy
        </button>
        <p class="quiet" role="status">
          {outcome.snippet === snippet
            ? outcome.text
            : form === "Plain iframe" && "For sites that strip scripts. It is as private, but has no events."}
        </p>
      </div>
    </section>
  );
}
