import { useCallback, useEffect, useState } from "preact/hooks";
import { RecTreeError } from "../engine/error.ts";
import type { Engine, Progress } from "../engine/types.ts";
import { type Started, startEngine } from "./start-engine.ts";

/** The part of the data that an early engine lacks. */
export interface Rest {
  /** Why it has not come; null while it is on its way. */
  error: unknown;
  retry(): void;
}

export interface EngineState {
  /** The best so far. A later one takes its place when more data, or newer data, has arrived. */
  engine: Engine | null;
  isOnCopy: boolean;
  /** Until there is an engine. */
  progress: Progress | null;
  /** Why there is no engine, or why it is of no more use. */
  error: unknown;
  rest: Rest;
  fail(error: unknown): void;
  retry(): void;
}

/** With `takesEarly`, the first engine may be one on the start of the file. */
export function useEngine(data: URL | Uint8Array, { takesEarly = false } = {}): EngineState {
  const [started, setStarted] = useState<Started | null>(null);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [loadError, setLoadError] = useState<unknown>(null);
  const [fault, setFault] = useState<unknown>(null);
  const [attempt, setAttempt] = useState(0);
  const [opened] = useState(() => new Set<Engine>());

  function closeAll(): void {
    for (const engine of opened) engine.close();
    opened.clear();
  }
  useEffect(() => closeAll, [data]);

  useEffect(() => {
    let isCurrent = true;
    startEngine(data, {
      takesEarly: takesEarly && opened.size === 0,
      onProgress: (now) => isCurrent && opened.size === 0 && setProgress(now),
      onStarted(next) {
        if (!isCurrent) return next.engine.close();
        opened.add(next.engine);
        setStarted(next);
      },
    }).catch((error) => isCurrent && setLoadError(error));
    return () => {
      isCurrent = false;
    };
  }, [data, attempt]);

  // An engine that has been replaced is closed, perhaps in the middle of an answer.
  const fail = useCallback((error: unknown) => {
    if (!(error instanceof RecTreeError && error.code === "closed")) setFault(error);
  }, []);

  function retryRest(): void {
    setLoadError(null);
    setAttempt(attempt + 1);
  }

  // Not a reload of the page, which would lose ratings that are held in memory only.
  function retry(): void {
    closeAll();
    setStarted(null);
    setProgress(null);
    setFault(null);
    retryRest();
  }

  const [error, rest] = [fault ?? (started ? null : loadError), { error: loadError, retry: retryRest }];
  return { engine: null, isOnCopy: false, ...started, progress, error, rest, fail, retry };
}
