import { useRef, useState } from "preact/hooks";
import { pack } from "../engine/browser.ts";
import { messageOf, RecTreeError } from "../engine/error.ts";
import type { Packed, PackProgress } from "../engine/types.ts";
import { type Chosen, filesOf, optionsOf } from "./form.ts";

export interface Job {
  progress?: PackProgress;
  packed?: Packed;
  error?: string;
}

const OUT_OF_MEMORY = "Packing stopped, most likely for want of memory. Use the command line for a table this large.";

/** The latest pack, a way to start another, and a way to forget it. */
export function usePack(): [job: Job, start: (chosen: Chosen[], form: FormData) => void, forget: () => void] {
  const [job, setJob] = useState<Job>({});
  const running = useRef<AbortController | null>(null);

  function forget(): void {
    running.current?.abort();
    setJob({});
  }

  async function start(chosen: Chosen[], form: FormData): Promise<void> {
    forget();
    if (chosen.length === 0) return;
    running.current = new AbortController();
    const { signal } = running.current;
    const show = (job: Job) => signal.aborted || setJob(job);
    show({ progress: { stage: "reading", share: 0 } });
    try {
      const options = { ...optionsOf(form), signal, onProgress: (progress: PackProgress) => show({ progress }) };
      show({ packed: await pack(filesOf(chosen), options) });
    } catch (error) {
      const hasCrashed = error instanceof RecTreeError && error.code === "crashed";
      show({ error: hasCrashed ? `${OUT_OF_MEMORY} (${error.message})` : messageOf(error) });
    }
  }

  return [job, start, forget];
}
