/** Importing is not part of the first load. It is fetched for everyone alike, so no request tells who imports. */
import type { Engine } from "../engine/types.ts";

export type ImportTools = typeof import("./import/index.ts");

let settle: (tools: Promise<ImportTools>) => void;

/** Waiting for this fetches nothing. */
export const importTools = new Promise<ImportTools>((resolve) => {
  settle = resolve;
});
// Only a visitor who comes to import needs to hear of a failure.
importTools.catch(() => {});

/** Settles `importTools`. */
export function fetchImportTools(engine: Engine): Promise<unknown> {
  const fetched = Promise.all([import("./import/index.ts"), engine.prepareImports()]).then(([tools]) => tools);
  settle(fetched);
  return fetched.catch(() => {});
}
