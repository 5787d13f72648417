import type { JSX } from "preact";

/** The fields that `optionsOf` reads. `first` is what they start with. */
export function Settings({ first }: { first: FormData }): JSX.Element {
  const field = (name: string, label: string, placeholder = "") => (
    <label>
      {label}
      <input name={name} placeholder={placeholder} spellcheck={false} defaultValue={String(first.get(name) ?? "")} />
    </label>
  );
  const check = (name: string, label: string) => (
    <label class="check">
      <input type="checkbox" name={name} defaultChecked={first.has(name)} /> {label}
    </label>
  );
  return (
    <>
      <h2 id="settings">Settings</h2>
      <p class="quiet">What you leave empty is worked out from the tables.</p>
      <fieldset class="fields">
        <legend>The catalogue</legend>
        {field("fields", "Other columns to publish", "such as colour, size")}
        {field("currency", "Currency", "such as EUR")}
        {field("linkPattern", "Pattern of links", "/products/{Handle}")}
        {field("imagePattern", "Pattern of images", "/images/{id}.jpg")}
      </fieldset>
      <fieldset class="fields">
        <legend>Scale</legend>
        {field("min", "Lowest rating")}
        {field("max", "Highest rating")}
        {check("positiveOnly", "Positive only: every row is a like")}
      </fieldset>
      <fieldset class="fields">
        <legend>Words</legend>
        {field("noun", "One item", "such as book")}
        {field("plural", "Several", "such as books")}
        {field("credit", "Credit")}
        {field("name", "Data set’s name")}
        <p class="quiet">
          Visitors’ ratings are stored under the name. Keep it when you pack again, unless your item ids have changed.
        </p>
      </fieldset>
      <fieldset class="fields">
        <legend>The file</legend>
        {field("megabytes", "Largest size, in MB")}
        {check("exact", "Exact: do not mix the histories")}
        <p class="quiet">
          Anyone can download the file, and a history identifies its owner. Choose exact only for data that is public
          already.
        </p>
        {check("permitted", "Permitted: GroupLens lets me publish this MovieLens set")}
      </fieldset>
    </>
  );
}
