import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Scale } from "../../engine/types.ts";
import { dropPointerFocus } from "../attention.ts";
import { isStars, ratingText } from "../words.ts";

const STAR = "l2.9 6.4 7 .7-5.2 4.7 1.5 6.9-6.2-3.6-6.2 3.6 1.5-6.9-5.2-4.7 7-.7z";
const STARS = [0, 1, 2, 3, 4].map((index) => `M${12 + 24 * index} 2.5${STAR}`).join("");

interface Props {
  scale: Scale;
  label: string;
  value: number | null;
  /** Null removes the rating. */
  onChange(value: number | null): void;
}

/**
 * Stars, or a bar for any other scale. A click rates. Keys only choose, and Enter confirms. The keys that scroll up and
 * down are left to the page.
 */
export function ScaleInput({ scale, label, value, onChange }: Props): JSX.Element {
  const [hovered, setHovered] = useState<number | null>(null);
  // Home and End may have been meant for the page, so leaving the control does not confirm what they chose.
  const [choice, setChoice] = useState<{ value: number; isSure: boolean } | null>(null);
  const typed = choice?.value ?? null;
  const { min, max } = scale;
  const step = scale.step ?? (10 ** Math.floor(Math.log10(max - min || 1)) / 20 || 1);
  const stops = Math.round((max - min) / step) + 1;
  const stopAt = (index: number) => Math.max(min, Math.min(max, Number((min + index * step).toPrecision(12))));
  const shown = typed ?? hovered ?? value;

  function pointed({ currentTarget, clientX }: MouseEvent): number {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return stopAt(Math.floor(((clientX - left) / width) * stops));
  }

  function confirm(rating: number | null): void {
    setChoice(null);
    setHovered(null);
    if (rating !== null) onChange(rating);
  }

  function onClick(event: MouseEvent): void {
    // Before the rating, since leaving the control confirms what the keys chose.
    dropPointerFocus(event);
    confirm(pointed(event));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const from = typed ?? value;
    const index = from === null ? Math.floor((stops - 1) / 2) : Math.round((from - min) / step);
    const move = ({ ArrowRight: 1, ArrowLeft: -1, End: stops, Home: -stops } as Record<string, number>)[event.key];
    const digit = /^\d$/.test(event.key) ? Number(event.key) : Number.NaN;
    if (move) setChoice({ value: stopAt(index + move), isSure: event.key.startsWith("Arrow") });
    else if (digit >= min && digit <= max) setChoice({ value: digit, isSure: true });
    else if (event.key === "Enter") confirm(typed);
    else if (event.key === "Escape" && typed !== null) confirm(null);
    else if (event.key === "Delete" || event.key === "Backspace") {
      confirm(null);
      onChange(null);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const [lowest, highest] = [Math.max(0, Math.ceil(min)), Math.min(9, Math.floor(max))];
  const keys = `${max <= 10 && lowest < highest ? `Type ${lowest}–${highest}` : "Arrows"}, then Enter`;
  const stars = isStars(scale);
  const filled = shown === null ? 0 : ((shown - min) / step + 1) / stops;
  const text = shown === null ? "Not rated" : ratingText(shown, scale);
  return (
    <div
      class={`scale ${stars ? "stars" : "bar"}`}
      style={{ "--filled": `${filled * 100}%`, "--stops": stops <= 21 ? stops : 1 }}
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-description={keys}
      aria-valuemin={min}
      aria-valuemax={max}
      aria-valuenow={shown ?? min}
      aria-valuetext={typed === null ? text : `${text}, Enter to confirm`}
      onPointerMove={(event) => event.pointerType === "mouse" && setHovered(pointed(event))}
      onPointerLeave={() => setHovered(null)}
      onClick={onClick}
      onKeyDown={onKeyDown}
      onBlur={() => confirm(choice?.isSure ? typed : null)}
    >
      {stars ? (
        ["empty", "full"].map((layer) => (
          <svg key={layer} class={layer} viewBox="0 0 120 24" aria-hidden="true">
            <path d={STARS} />
          </svg>
        ))
      ) : (
        <span>{shown === null ? `${min} to ${max}` : Number(shown.toFixed(2))}</span>
      )}
    </div>
  );
}
