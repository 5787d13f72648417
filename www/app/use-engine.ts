import { useEffect, useState } from "preact/hooks";
import type { Engine, Progress } from "../engine/types.ts";
import { type Started, startEngine } from "./start-engine.ts";

export interface EngineState {
  engine: Engine | null;
  isOnCopy: boolean;
  progress: Progress | null;
  error: unknown;
  fail(error: unknown): void;
  retry(): void;
}

export function useEngine(data: URL | Uint8Array): EngineState {
  const [started, setStarted] = useState<Started | null>(null);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [error, fail] = useState<unknown>(null);
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const loading = startEngine(data, setProgress);
    loading.then(setStarted, fail);
    return () => void loading.then(({ engine }) => engine.close()).catch(() => {});
  }, [data, attempt]);

  // Not a reload of the page, which would lose ratings that are held in memory only.
  function retry(): void {
    setStarted(null);
    setProgress(null);
    fail(null);
    setAttempt(attempt + 1);
  }

  return { engine: null, isOnCopy: false, ...started, progress, error, fail, retry };
}
