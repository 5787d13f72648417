import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/types.ts";
import { useSession } from "./session.ts";

/**
 * The engine's answer to the latest question. The last answer stays until the next arrives, and questions that are
 * overtaken while the engine is busy are never put. The engine answers in turn, so a question that `canWait` is put
 * after the next paint, behind those that the visitor is waiting for.
 */
export function useQuery<Answer>(
  ask: (engine: Engine) => Promise<Answer>,
  inputs: unknown[],
  { canWait = false } = {},
): Answer | undefined {
  const { engine, fail } = useSession();
  const [answer, setAnswer] = useState<Answer>();
  const queue = useRef<{ next: (() => Promise<Answer>) | null; busy: boolean }>({ next: null, busy: false }).current;

  async function drain(): Promise<void> {
    queue.busy = true;
    while (queue.next) {
      const question = queue.next;
      queue.next = null;
      await question().then((result) => queue.next || setAnswer(result), fail);
    }
    queue.busy = false;
  }

  const useTurn = canWait ? useEffect : useLayoutEffect;
  useTurn(() => {
    queue.next = () => ask(engine);
    if (!queue.busy) void drain();
  }, [engine, ...inputs]);

  return answer;
}
