import { useRef, useState } from "preact/hooks";
import { inPageWords } from "../app/components/TablePreview.tsx";
import { pack } from "../engine/browser.ts";
import { messageOf, RecTreeError } from "../engine/error.ts";
import type { Packed, PackOptions, PackProgress, TablePreview } from "../engine/types.ts";
import { type Chosen, filesOf, optionsOf } from "./form.ts";

export interface Job {
  progress?: PackProgress;
  packed?: Packed;
  error?: string;
  /** How the tables were last read. They stay on show while the next pack runs. */
  previews: TablePreview[];
}

/** What the owner has said about the tables' columns and encoding. */
export type Reading = Pick<PackOptions, "columns" | "encoding">;

const OUT_OF_MEMORY = "Packing stopped, most likely for want of memory. Use the command line for a table this large.";

/** The latest pack, a way to start another, and a way to forget it. */
export function usePack(): [
  job: Job,
  start: (chosen: Chosen[], form: FormData, reading: Reading) => void,
  forget: () => void,
] {
  const [job, setJob] = useState<Job>({ previews: [] });
  const running = useRef<AbortController | null>(null);

  function forget(): void {
    running.current?.abort();
    setJob(({ previews }) => ({ previews }));
  }

  async function start(chosen: Chosen[], form: FormData, reading: Reading): Promise<void> {
    forget();
    if (chosen.length === 0) return setJob({ previews: [] });
    running.current = new AbortController();
    const { signal } = running.current;
    const show = (job: Partial<Job>) => signal.aborted || setJob(({ previews }) => ({ previews, ...job }));
    show({ progress: { stage: "reading", share: 0 } });
    try {
      const options = {
        ...optionsOf(form),
        ...reading,
        signal,
        onProgress: (progress: PackProgress) => show({ progress }),
      };
      const packed = await pack(filesOf(chosen), options);
      show({ packed, previews: packed.tables.flatMap(({ preview }) => preview ?? []) });
    } catch (error) {
      const hasCrashed = error instanceof RecTreeError && error.code === "crashed";
      const message = hasCrashed ? `${OUT_OF_MEMORY} (${error.message})` : inPageWords(messageOf(error));
      show(error instanceof RecTreeError ? { error: message, previews: error.previews } : { error: message });
    }
  }

  return [job, start, forget];
}
