import type { JSX } from "preact";

const PATHS = {
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zm5 11.5L20 20",
  bookmark: "M7 4h10v16l-5-4-5 4z",
  close: "M6 6l12 12M18 6 6 18",
  dismiss: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM6.4 6.4l11.2 11.2",
  tick: "m5 12.5 4.5 4.5L19 7.5",
  heart: "M12 20 5 13a4.6 4.6 0 0 1 7-6 4.6 4.6 0 0 1 7 6z",
  sliders: "M4 8h16M4 16h16M9 5v6m6 2v6",
  tree: "M12 21v-5c0-3-6-3-6-7V4m6 12c0-3 6-3 6-7V4",
  in: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  out: "M7 17 17 7M9 7h8v8",
};

export function Icon({ name }: { name: keyof typeof PATHS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
