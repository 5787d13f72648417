import type { JSX } from "preact";
import { Figures } from "../app/components/Figures.tsx";
import { saveFile } from "../app/files.ts";
import { capital, counted } from "../app/words.ts";
import type { Packed } from "../engine/types.ts";

export function sizeText(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function Download({ packed: { info, bytes } }: { packed: Packed }): JSX.Element {
  const save = () => saveFile(`${info.name}.rtree`, "application/octet-stream", bytes);
  return (
    <button type="button" class="button primary" onClick={save}>
      Download ({sizeText(bytes.length)})
    </button>
  );
}

/** What was ignored that the owner is likely to miss. */
export function warningsOf({ tables }: Packed): string[] {
  return tables.flatMap(({ file, warnings }, place) =>
    warnings.map((text) => (place > 0 ? `${file}: ${text}` : capital(text))),
  );
}

export function Report({ packed, onTry }: { packed: Packed; onTry(): void }): JSX.Element {
  const { info, report } = packed;
  const warnings = warningsOf(packed);
  const { addresses, source, cut, tooRare, withheld, score } = report;
  const rating = info.scale ? "rating" : "like";
  return (
    <section class="panel" aria-labelledby="packed">
      <p class="eyebrow">{warnings.length > 0 ? "Packed, but please check" : "Ready"}</p>
      <h2 id="packed">{info.name}.rtree</h2>
      {warnings.map((warning) => (
        <p key={warning} class="error">
          {warning}.
        </p>
      ))}
      <Figures
        of={[
          [info.ratings, info.scale ? `ratings, from ${info.scale.min} to ${info.scale.max}` : "likes"],
          [info.users, "people"],
          [info.items, info.plural],
        ]}
      />
      {addresses > 0 && (
        <p>Left out for looking like an e-mail address: {counted(addresses, info.noun, info.plural)}.</p>
      )}
      {cut && (
        <p>
          Dropped to fit the size: {counted(source.ratings - cut.ratings, rating)},{" "}
          {counted(source.users - cut.users, "person", "people")} and{" "}
          {counted(source.items - cut.items, info.noun, info.plural)}.
        </p>
      )}
      {tooRare === null ? (
        <p class="error">The histories are exact. Publish this file only if they are public already.</p>
      ) : (
        <p>
          The file has no user ids or times, and histories are mixed within groups of at least five like-minded people,
          with {counted(withheld, rating)} withheld so that nobody shows.{" "}
          {tooRare > 0 && `Mixing also dropped ${counted(tooRare, rating)} of ${info.plural} with under five raters.`}
        </p>
      )}
      {score && (
        <p>
          Packed without {counted(score.orders, "order")} and shown one item of each, its top ten finds the rest with a
          score of <strong>{score.file.toFixed(2)}</strong>, where your best sellers score{" "}
          {score.bestSellers.toFixed(2)} and perfect lists 1 (nDCG).
        </p>
      )}
      <div class="buttons">
        <Download packed={packed} />
        <button type="button" class="button" onClick={onTry}>
          Try it
        </button>
      </div>
      <p class="quiet">
        To publish it, put it in the place of <code>default.rtree</code> in your copy of this site.
      </p>
    </section>
  );
}
