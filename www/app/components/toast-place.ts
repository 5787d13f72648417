const CONTROLS = "[role=slider], button, input, select, nav a, .button";
/** Pixels kept clear of the window's edge and of each control. */
const MARGIN = 6;
const STEP = 4;

/** The controls that are on screen in the toast's column, and not behind a dialog or the search results. */
function controlsAround(toast: HTMLElement): DOMRect[] {
  const { left, right } = toast.getBoundingClientRect();
  return [...document.querySelectorAll(CONTROLS)].flatMap((control) => {
    const box = control.getBoundingClientRect();
    const [from, to] = [Math.max(box.left, left), Math.min(box.right, right)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (from >= to || top >= bottom) return [];
    const uppermost = document.elementsFromPoint((from + to) / 2, (top + bottom) / 2).find((at) => !toast.contains(at));
    return uppermost && control.contains(uppermost) ? [box] : [];
  });
}

export function coversControl(toast: HTMLElement): boolean {
  const { top, bottom } = toast.getBoundingClientRect();
  return controlsAround(toast).some((box) => box.top < bottom && box.bottom > top);
}

/** The toast's top: where it `was`, the window's foot, or the highest gap, whichever first covers the least of any control. */
export function toastPlace(toast: HTMLElement, was: number | null): number {
  const height = toast.offsetHeight;
  const foot = innerHeight - height - 2 * MARGIN;
  const places = was !== null && was <= foot ? [was, foot] : [foot];
  for (let top = MARGIN; top < foot; top += STEP) places.push(top);

  const controls = controlsAround(toast);
  const covered = (top: number) =>
    controls.reduce(
      (sum, box) => sum + Math.max(0, Math.min(box.bottom, top + height + MARGIN) - Math.max(box.top, top - MARGIN)),
      0,
    );
  return places.reduce((best, top) => (covered(top) < covered(best) ? top : best));
}
