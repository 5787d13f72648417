import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { PageHead } from "../components/PageHead.tsx";
import { type ImportTools, importTools } from "../import-tools.ts";
import { useSession } from "../session.ts";

export interface ImportProps {
  files: File[];
  onFiles(files: File[]): void;
  /** Whether a file is being held over the page. */
  isOver: boolean;
}

export function Import(props: ImportProps): JSX.Element {
  const { words } = useSession();
  const [tools, setTools] = useState<ImportTools | "failed">();
  useEffect(() => void importTools.then(setTools, () => setTools("failed")), []);
  return (
    <>
      <PageHead title={`Import your ${words.rating}s`}>
        The file is read on this device and sent nowhere. You see what it would change before it does.
      </PageHead>
      {tools === undefined && <p role="status">Getting ready…</p>}
      {tools === "failed" && (
        <p class="error" role="alert">
          The importer could not be downloaded. Check your connection, then reload the page.
        </p>
      )}
      {typeof tools === "object" && <tools.Importer {...props} />}
    </>
  );
}
