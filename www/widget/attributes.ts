/** Reading the attributes that the widget and the strip have in common. */

export const LONGEST_LIST = 50;

/** An id as it was given, or the one in an address at IMDb. */
export function idIn(text: string): string {
  return /^(?:\S*imdb\.com\/(?:[\w-]+\/)?title\/)?(tt\d+)(?:[/?#]\S*)?$/i.exec(text)?.[1]?.toLowerCase() ?? text;
}

/** The attributes in a query string. What is wrong with those that have been read gathers in `problems`. */
export function attributesIn(query: string) {
  const given = new URLSearchParams(query);
  const problems: string[] = [];
  const text = (name: string) => given.get(name)?.trim() ?? "";
  return {
    problems,
    text,

    /** One of `choices`, by default the first. */
    choice<Choice extends string>(name: string, choices: readonly [Choice, ...Choice[]]): Choice {
      const chosen = choices.find((choice) => choice === (text(name).toLowerCase() || choices[0]));
      if (!chosen) problems.push(`${name} must be ${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`);
      return chosen ?? choices[0];
    },

    count(usual: number): number {
      const count = Number(text("count") || usual);
      if (Number.isInteger(count) && count >= 1 && count <= LONGEST_LIST) return count;
      problems.push(`count must be a whole number from 1 to ${LONGEST_LIST}`);
      return usual;
    },

    /** As the data spells them. `known` is the data's genres. */
    genres(known: string[]): string[] {
      const spelling = (name: string) => known.find((genre) => genre.toLowerCase() === name.toLowerCase());
      // A genre's own name may hold a comma.
      const names = spelling(text("genres")) ? [text("genres")] : namesIn(text("genres"));
      const unknown = names.find((name) => !spelling(name));
      if (unknown) problems.push(`there is no genre "${unknown}"; the data has ${known.join(", ") || "none"}`);
      return names.flatMap((name) => spelling(name) ?? []);
    },
  };
}

/** The names between commas. */
export function namesIn(text: string): string[] {
  return text.split(",").flatMap((name) => name.trim() || []);
}
