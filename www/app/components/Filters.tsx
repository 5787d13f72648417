import type { JSX } from "preact";
import type { RecommendOptions } from "../../engine/types.ts";
import type { History } from "../../profile/history.ts";
import { type Asked, NOTHING_ASKED, wishCount, withAsked } from "../ask/asked.ts";
import { useSession } from "../session.ts";

export interface FilterState {
  genres: string[];
  excludeGenres: string[];
  fromYear?: number;
  toYear?: number;
  discovery: number;
  onlyWatchlist: boolean;
  asked: Asked;
}

export const NO_FILTERS: FilterState = {
  genres: [],
  excludeGenres: [],
  discovery: 0,
  onlyWatchlist: false,
  asked: NOTHING_ASKED,
};

export function filterCount({
  genres,
  excludeGenres,
  fromYear,
  toYear,
  discovery,
  onlyWatchlist,
  asked,
}: FilterState): number {
  return (
    [...genres, ...excludeGenres, fromYear ?? toYear, discovery, onlyWatchlist].filter(Boolean).length +
    wishCount(asked)
  );
}

export function optionsOf(
  { onlyWatchlist, fromYear, toYear, asked, ...rest }: FilterState,
  history: History,
): RecommendOptions {
  const backwards = fromYear !== undefined && toYear !== undefined && fromYear > toYear;
  const years = backwards ? { fromYear: toYear, toYear: fromYear } : { fromYear, toYear };
  const only = onlyWatchlist ? history.watchlist : undefined;
  return withAsked({ ...rest, ...years, exclude: history.exclude, only }, asked);
}

/** Two digits are the latest such year that has begun. Anything else that is not four is half typed. */
function yearOf(text: string): number | undefined {
  const now = new Date().getFullYear();
  if (/^\d\d$/.test(text)) return now - ((now - Number(text)) % 100);
  return /^\d{4}$/.test(text) ? Number(text) : undefined;
}

export interface FilterProps {
  filters: FilterState;
  onFilters(filters: FilterState): void;
}

export function Filters({ filters, onFilters }: FilterProps): JSX.Element {
  const { info, words } = useSession();
  const { asked } = filters;
  const set = (change: Partial<FilterState>) => onFilters({ ...filters, ...change });

  function chip(genre: string): JSX.Element {
    const state = filters.genres.includes(genre) ? "required" : filters.excludeGenres.includes(genre) ? "excluded" : "";
    const place = (list: string[], isIn: boolean) => (isIn ? [...list, genre] : list.filter((name) => name !== genre));
    const genres = place(filters.genres, state === "");
    const excludeGenres = place(filters.excludeGenres, state === "required");
    return (
      <button key={genre} type="button" class={`chip ${state}`} onClick={() => set({ genres, excludeGenres })}>
        {genre}
        {state && <span class="hidden">, {state}</span>}
      </button>
    );
  }

  function year(name: "fromYear" | "toYear", label: string, placeholder: number): JSX.Element {
    return (
      <input
        inputMode="numeric"
        aria-label={label}
        maxLength={4}
        placeholder={String(placeholder)}
        defaultValue={String(filters[name] ?? "")}
        onInput={({ currentTarget: { value } }) => set({ [name]: yearOf(value.normalize("NFKC").trim()) })}
        // So that the box says what the filter is.
        onBlur={({ currentTarget }) => {
          currentTarget.value = String(filters[name] ?? "");
        }}
      />
    );
  }

  return (
    <div class="filters">
      {info.genres.length > 0 && (
        <fieldset class="chips">
          <legend>
            Genres <span class="quiet">Press once to require, twice to exclude</span>
          </legend>
          {info.genres.map(chip)}
        </fieldset>
      )}
      <div class="discovery">
        <span>Crowd favourites</span>
        <span>Hidden gems</span>
        <input
          type="range"
          aria-label="From crowd favourites to hidden gems"
          min={-1}
          max={1}
          step={0.25}
          value={asked.discovery ?? filters.discovery}
          onInput={({ currentTarget }) =>
            set({ discovery: currentTarget.valueAsNumber, asked: { ...asked, discovery: undefined } })
          }
        />
      </div>
      {info.years && (
        <div class="years">
          {year("fromYear", "From year", info.years[0])} to {year("toYear", "To year", info.years[1])}
        </div>
      )}
      <label class="check">
        <input
          type="checkbox"
          checked={filters.onlyWatchlist}
          onChange={({ currentTarget }) => set({ onlyWatchlist: currentTarget.checked })}
        />
        Only my {words.watchlist}
      </label>
      {info.scale && (
        <label class="check">
          <input
            type="checkbox"
            checked={asked.sort === "predicted"}
            onChange={({ currentTarget }) =>
              set({ asked: { ...asked, sort: currentTarget.checked ? "predicted" : undefined } })
            }
          />
          Sort by predicted rating
        </label>
      )}
      <p class="quiet">
        For anything else, ask in the search box{words.isFilm && ": “a funny heist under two hours”"}.
      </p>
    </div>
  );
}
