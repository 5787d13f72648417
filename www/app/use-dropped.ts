import { useEffect, useState } from "preact/hooks";

/** Takes the files that are dropped anywhere on the page, and says whether some are being held over it. */
export function useDropped(onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Otherwise the browser would leave the page for the file.
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    for (const name of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(name, follow, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles]);
  return isOver;
}
