import { useEffect, useState } from "preact/hooks";
import { load } from "../engine/browser.ts";
import type { Engine, Progress } from "../engine/types.ts";

export interface EngineState {
  engine: Engine | null;
  progress: Progress | null;
  error: unknown;
  fail(error: unknown): void;
  retry(): void;
}

export function useEngine(data: URL | Uint8Array): EngineState {
  const [engine, setEngine] = useState<Engine | null>(null);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [error, fail] = useState<unknown>(null);
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    const loading = load({ data, onProgress: setProgress });
    loading.then(setEngine, fail);
    return () => void loading.then((loaded) => loaded.close()).catch(() => {});
  }, [data, attempt]);

  // Not a reload of the page, which would lose ratings that are held in memory only.
  function retry(): void {
    setEngine(null);
    setProgress(null);
    fail(null);
    setAttempt(attempt + 1);
  }

  return { engine, progress, error, fail, retry };
}
