/** Gives the page's own styles the owner's theme and accent. */
import type { Options } from "../options.ts";

type Rgb = number[];

const READABLE_CONTRAST = 4.6;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const { style } = document.documentElement;

/** The page's dark palette is behind a media query, which is switched here instead of the palette being repeated. */
const darkRules = new Set<CSSMediaRule>();

function findDarkRules(): CSSMediaRule[] {
  return [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSMediaRule)
    .filter((rule) => /prefers-color-scheme: ?dark/.test(rule.media.mediaText));
}

function rgbOf(hex: string): Rgb {
  return [1, 3, 5].map((at) => Number.parseInt(hex.trim().slice(at, at + 2), 16));
}

function luminance(colour: Rgb): number {
  const linear = (level: number) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
  const [red = 0, green = 0, blue = 0] = colour.map((level) => linear(level / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The accent, made just dark or light enough to be read as text on the background. */
function readable(accent: Rgb, background: Rgb, dark: boolean): Rgb {
  const contrast = (colour: Rgb) => ((luminance(colour) + 0.05) / (luminance(background) + 0.05)) ** (dark ? 1 : -1);
  const mixed = (part: number) => accent.map((level) => Math.round(level + ((dark ? 255 : 0) - level) * part));
  let part = 0;
  while (part < 1 && contrast(mixed(part)) < READABLE_CONTRAST) part += 0.02;
  return mixed(part);
}

export function applyTheme(options: Pick<Options, "theme" | "accent">): void {
  const { theme, accent } = options;
  const dark = theme === "dark" || (theme !== "light" && prefersDark.matches);
  for (const rule of findDarkRules()) darkRules.add(rule);
  for (const rule of darkRules) rule.media.mediaText = dark ? "all" : "not all";
  style.colorScheme = dark ? "dark" : "light";

  // Of the two backgrounds, the one that is nearer to the text.
  const background = getComputedStyle(document.documentElement).getPropertyValue(dark ? "--raised" : "--paper");
  style.setProperty("--accent", accent && `rgb(${readable(rgbOf(accent), rgbOf(background), dark).join()})`);
  // Safari may get here before the style sheets have arrived.
  prefersDark.onchange = window.onload = () => applyTheme(options);
}
