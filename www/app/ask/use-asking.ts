import { useRef } from "preact/hooks";
import type { Asked, Asking } from "./asked.ts";

/** `show` keeps a new request, and brings up the list. */
export function useAsking(asked: Asked, show: (asked: Asked) => void): Asking {
  const isNew = useRef(false);
  return {
    asked,
    ask(next) {
      isNew.current = true;
      show(next);
    },
    takeIsNew() {
      const was = isNew.current;
      isNew.current = false;
      return was;
    },
  };
}
