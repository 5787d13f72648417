/** How the visitor left each view: its filters, its length, what was sought. None of it is in the address. */
import { createContext } from "preact";
import { useCallback, useContext, useState } from "preact/hooks";
import type { Info } from "../engine/types.ts";

/** By name, values that JSON can hold. */
export type Memory = Map<string, unknown>;

/** Without a provider, as in the widget, nothing outlasts its component. */
export const MemoryContext = createContext<Memory | null>(null);

/** `useState`, with the value kept while the component is away. */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  return useKeptIn(useContext(MemoryContext), name, initial);
}

export function useKeptIn<Value>(memory: Memory | null, name: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (memory?.get(name) as Value | undefined) ?? initial);
  const keep = useCallback(
    (next: Value) => {
      memory?.set(name, next);
      setValue(next);
    },
    [memory, name],
  );
  return [value, keep];
}

/** The same for data sets that a view can move between as it stands, such as a file's start and the whole of it. */
export function kindOf({ name, noun, scale, genres }: Info): string {
  return JSON.stringify([name, noun, scale, genres]);
}

/** A memory that outlasts a reload, in the tab's own storage. Where that is refused or full, it only lasts less long. */
export function tabMemory(data: URL, kind: string): Memory {
  const key = `rectree ${data.pathname}`;
  // Other data may lack a genre that a filter names, and another release may keep other shapes.
  const stamp = JSON.stringify([import.meta.url, kind]);
  let memory: Memory = new Map();
  try {
    const kept = JSON.parse(sessionStorage.getItem(key) ?? "{}");
    if (kept.stamp === stamp) memory = new Map(kept.values);
  } catch {}

  function save(): void {
    try {
      sessionStorage.removeItem(key);
      if (memory.size > 0) sessionStorage.setItem(key, JSON.stringify({ stamp, values: [...memory] }));
    } catch {}
  }
  // A phone may discard a hidden tab without a word.
  addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
  return memory;
}
