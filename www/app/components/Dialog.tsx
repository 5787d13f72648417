import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon.tsx";

interface Props {
  label: string;
  narrow?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ label, narrow, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    // The browser gives the focus back when a dialog closes, but not when it is removed, as by Back.
    return () =>
      queueMicrotask(() => document.activeElement === document.body && opener?.focus({ preventScroll: true }));
  }, []);
  const close = () => dialog.current?.close();
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape already does the same
    <dialog
      ref={dialog}
      class={narrow ? "narrow" : undefined}
      aria-label={label}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div class="sheet">
        <button type="button" class="tool shut" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
        {children}
      </div>
    </dialog>
  );
}
