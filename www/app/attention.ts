/**
 * A control never comes to stand for another item while the visitor may be about to use it. So rows are keyed by their
 * items, and a list stays as it is while it has the pointer or the focus, and for a while after a touch.
 */
import { useEffect, useState } from "preact/hooks";

/** A finger leaves no trace between taps, so this is how long a touch holds a list for a correction. */
const AFTER_TOUCH_MS = 4000;
/** The mouse or the focus may slip out of a list and back. */
const GRACE_MS = 400;
/** A tap that comes this soon after a held list has changed was aimed at the old one. */
const REACTION_MS = 400;
const CHECK_MS = 100;

class Attention {
  #hovered: Element | null = null;
  #focused: Element | null = null;
  #heldUntil = 0;
  #isTouch = false;
  #releasedAt = Number.NEGATIVE_INFINITY;

  // Not `pointerenter`, which also comes when a list appears under a mouse that is at rest.
  readonly #point = ({ pointerType, currentTarget }: PointerEvent): void => {
    this.#isTouch = pointerType !== "mouse";
    if (this.#isTouch) this.#hold(AFTER_TOUCH_MS);
    else this.#hovered = currentTarget as Element;
  };

  /** For the element that holds the list. */
  readonly handlers = {
    onPointerDown: this.#point,
    onPointerMove: this.#point,
    onPointerUp: this.#point,
    onPointerLeave: (): void => {
      if (this.#hovered) this.#hold(GRACE_MS);
      this.#hovered = null;
    },
    onFocusIn: ({ currentTarget }: FocusEvent): void => {
      this.#focused = currentTarget as Element;
    },
    onFocusOut: ({ relatedTarget }: FocusEvent): void => {
      // A dialog gives the focus back to the link that opened it.
      if (!(relatedTarget as Element | null)?.closest("dialog")) this.#focused = null;
    },
    onClickCapture: (event: MouseEvent): void => {
      if (!this.#isTouch || performance.now() > this.#releasedAt + REACTION_MS) return;
      event.preventDefault();
      event.stopPropagation();
    },
  };

  get isHeld(): boolean {
    // Behind a dialog, the visitor expects to come back to what they left.
    if (this.#focused?.contains(document.activeElement) || document.querySelector("dialog[open]")) this.#hold(GRACE_MS);
    else this.#focused = null;
    return performance.now() < this.#heldUntil || this.#hovered?.matches(":hover") === true;
  }

  release(): void {
    this.#releasedAt = performance.now();
  }

  #hold(duration: number): void {
    this.#heldUntil = Math.max(this.#heldUntil, performance.now() + duration);
  }
}

/**
 * `latest`, or what was last shown while the visitor attends to the element that has the handlers. A list for a new
 * `request`, such as other filters, was asked for and is shown at once.
 */
export function useSteady<Shown>(latest: Shown, request?: unknown): [Shown, Attention["handlers"]] {
  const [attention] = useState(() => new Attention());
  const [held] = useState({ shown: latest, request });
  const [, setReleases] = useState(0);
  if (held.shown === undefined || held.request !== request || !attention.isHeld) {
    Object.assign(held, { shown: latest, request });
  }

  const isBehind = held.shown !== latest;
  useEffect(() => {
    if (!isBehind) return;
    const timer = setInterval(() => {
      if (attention.isHeld) return;
      attention.release();
      setReleases((releases) => releases + 1);
    }, CHECK_MS);
    return () => clearInterval(timer);
  }, [isBehind, attention]);

  return [held.shown, attention.handlers];
}

/** Whoever presses a control with a mouse or a finger and then a key means to scroll, so the control lets the focus go. */
export function dropPointerFocus({ detail, currentTarget }: MouseEvent): void {
  if (detail > 0) (currentTarget as HTMLElement).blur();
}

/** The handlers of a button that changes the profile. A double click, or a key that is held down, is one press. */
export function onPress(act: () => void) {
  return {
    onClick(event: MouseEvent): void {
      dropPointerFocus(event);
      if (event.detail < 2) act();
    },
    onKeyDown(event: KeyboardEvent): void {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
  };
}
