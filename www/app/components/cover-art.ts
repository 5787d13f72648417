/** A cover's picture, drawn from the item's genre and title alone, on a sheet of 100 by 150. */
import type { Item } from "../../engine/types.ts";

/** The ground, the lettering, and two inks for the picture. */
type Palette = readonly [string, string, string, string];

const NIGHT: Palette[] = [
  ["#14213d", "#f7efdd", "#f4a62a", "#3f66a8"],
  ["#191716", "#f5ecd9", "#dc3d22", "#e6d9bd"],
  ["#0f3b3a", "#f3eedb", "#f0764f", "#3c8f83"],
  ["#2c1a3d", "#fbeee0", "#f08a9b", "#7558ad"],
  ["#9c2418", "#fff3df", "#1d1512", "#f2b544"],
  ["#1c3f94", "#fdf4e0", "#f6d35b", "#0e1f4d"],
  ["#23292e", "#eef0e6", "#8fd3c7", "#56656f"],
];
const DAY: Palette[] = [
  ["#f2c14e", "#231a12", "#d2412a", "#fdf3d8"],
  ["#ebdfc4", "#201a15", "#cf4527", "#22455e"],
  ["#f2b8ab", "#38121a", "#b8233a", "#fdeee0"],
  ["#a9cfc6", "#10292b", "#f9f1da", "#17605f"],
  ["#e98a4f", "#21130c", "#fbe7c2", "#7a2517"],
  ["#b7cbe6", "#131f3b", "#23429a", "#fcf3dc"],
  ["#c9cc94", "#1d2412", "#3e5a2c", "#fbf2d5"],
];

/** The paths of the two inks, the second underneath. `t` runs from 0 to 1 and varies the drawing. */
type Motif = (t: number) => [string, string];

const disc = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const times = (count: number, draw: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => draw(index)).join("");
const arch = (x: number, r: number, top: number): string => `M${x - r} 86V${top + r}a${r} ${r} 0 0 1 ${2 * r} 0V86z`;

const sunset: Motif = (t) => [times(5, (i) => `M0 ${56 + i * 7}h100v${5 - i}H0z`), disc(32 + 36 * t, 42, 27)];
const peaks: Motif = (t) => [`M-8 86 ${26 + 12 * t} 30l24 34 14-16 40 38z`, disc(74 - 18 * t, 30, 17)];
const orbit: Motif = (t) => [
  disc(40 + 20 * t, 44, 17) + disc(84 - 66 * t, 15, 3.5),
  times(4, (i) => disc(40 + 20 * t, 44, 23 + i * 6) + disc(40 + 20 * t, 44, 24.6 + i * 5.7)),
];
const slashes: Motif = (t) => [
  times(3, (i) => `M${-6 + i * 30} 86 ${34 + 24 * t + i * 30} 0h${20 - i * 5}z`),
  disc(66 - 30 * t, 42, 28),
];
const blinds: Motif = (t) => [
  disc(30 + 40 * t, 48, 17),
  times(7, (i) => `M0 ${i * 11 - 2 + 20 * t}L100 ${i * 11 + 12 - 20 * t}v5L0 ${i * 11 + 3 + 20 * t}z`),
];
const lovers: Motif = (t) => [disc(37, 38 + 14 * t, 26) + disc(63, 52 - 14 * t, 26), disc(63, 52 - 14 * t, 26)];
const vertigo: Motif = (t) => [
  times(7, (i) => disc(50 + i * (6 * t - 3), 46 + i * 1.5, 37 - i * 5)),
  disc(50 + 6 * (6 * t - 3), 55, 12),
];
const fangs: Motif = (t) => [
  times(7, (i) => `M${i * 14.3} 0h14.4l-7.2 ${34 + ((i * 29 + t * 50) % 50)}z`),
  disc(50, 54, 24),
];
const confetti: Motif = (t) => {
  const dots = (first: boolean) =>
    times(9, (i) => {
      const [x, y] = [24 + (i % 3) * 26, 22 + Math.floor(i / 3) * 25];
      if (Math.floor(i * 1.7 + t * 9) % 2 > 0 !== first) return "";
      return Math.floor(i + t * 20) % 3 ? disc(x, y, 11) : `M${x - 11} ${y - 5}a11 11 0 0 0 22 0z`;
    });
  return [dots(true), dots(false)];
};
const doorway: Motif = (t) => [arch(40 + 20 * t, 14, 40), arch(50, 31, 11)];
const stairs: Motif = (t) => [`M10 86${times(5, () => "v-12h16")}V86z`, disc(28 + 10 * t, 29, 14 + 4 * t)];
const eclipse: Motif = (t) => [`M14 48a36 36 0 0 0 72 0z`, `M${20 + 20 * t} 46a20 ${20 + 14 * t} 0 0 1 40 0z`];
const rays: Motif = (t) => [
  disc(50, 47, 11 + 5 * t),
  times(16, (i) => {
    const point = (turn: number, r: number) =>
      `${50 + r * Math.cos(turn * 0.3927)} ${47 + r * Math.sin(turn * 0.3927)}`;
    return `M${point(i - 0.5, 17)}L${point(i, i % 2 ? 28 + 8 * t : 40)}L${point(i + 0.5, 17)}z`;
  }),
];
const keys: Motif = (t) => {
  const bar = (i: number) =>
    `M${11 + i * 11.5} 86V${20 + 44 * Math.abs(Math.sin(i * 0.8 + t * 6))}a4.5 4.5 0 0 1 9 0V86z`;
  return [times(4, (i) => bar(2 * i)), times(3, (i) => bar(2 * i + 1))];
};
const chevrons: Motif = (t) => [
  times(3, (i) => `M14 ${30 + i * 15}l36 18 36-18v8L50 ${56 + i * 15} 14 ${38 + i * 15}z`),
  disc(50, 24, 9 + 5 * t),
];

/** The first genre here that an item has sets its look, so the most telling come first. */
const LOOKS: [genre: string, motifs: Motif[], palettes: Palette[]][] = [
  ["Western", [sunset], DAY],
  ["Horror", [fangs], NIGHT],
  ["Film-Noir", [blinds], NIGHT],
  ["Musical", [keys, rays], DAY],
  ["Animation", [confetti, rays, peaks], DAY],
  ["Sci-Fi", [orbit, orbit, eclipse, sunset], NIGHT],
  ["War", [chevrons, sunset], [...DAY, ...NIGHT]],
  ["Fantasy", [rays, peaks], NIGHT],
  ["Crime", [blinds, stairs, slashes], NIGHT],
  ["Romance", [lovers], DAY],
  ["Mystery", [vertigo, doorway], NIGHT],
  ["Action", [slashes, chevrons], NIGHT],
  ["Thriller", [vertigo, blinds], NIGHT],
  ["Adventure", [peaks, sunset], DAY],
  ["Comedy", [confetti, keys, eclipse], DAY],
];
const PLAIN = [doorway, stairs, eclipse, sunset, vertigo, peaks];

function hash(text: string): number {
  let value = 2166136261;
  for (const letter of text) value = Math.imul(value ^ letter.charCodeAt(0), 16777619);
  return (value ^ (value >>> 15)) >>> 0;
}

export interface CoverArt {
  palette: Palette;
  paths: [string, string];
  face: "serif" | "gothic";
  /** The title's size, in hundredths of the cover's width. */
  size: number;
}

export function coverArt({ title, year, genres }: Pick<Item, "title" | "year" | "genres">): CoverArt {
  const seed = hash(title + year);
  const [, motifs = PLAIN, palettes = [...DAY, ...NIGHT]] = LOOKS.find(([genre]) => genres.includes(genre)) ?? [];
  const palette = palettes[seed % palettes.length] as Palette;
  const motif = motifs[(seed >>> 8) % motifs.length] as Motif;
  const face = NIGHT.includes(palette) ? "gothic" : "serif";
  // The longest word must fit a line, and the whole title the space under the picture.
  const longest = Math.max(...title.split(/[\s-]/).map((word) => word.length));
  const [largest, line, area] = face === "gothic" ? [23, 215, 88] : [21, 180, 76];
  const size = Math.max(8, Math.min(largest, line / longest, area / Math.sqrt(title.length)));
  return { palette, paths: motif(((seed >>> 16) % 100) / 100), face, size };
}
