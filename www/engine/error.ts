import type { ErrorCode, TablePreview } from "./types.ts";

/** What every call rejects with. `code` is stable; the message is for people. */
export class RecTreeError extends Error {
  override readonly name = "RecTreeError";
  readonly code: ErrorCode;
  /** Whether a download failed because the server has no such file, which trying again will not cure. */
  readonly isMissing: boolean;
  /** Where an import or a pack is refused, how its tables were read until then. */
  readonly previews: TablePreview[];

  constructor(
    code: ErrorCode,
    message: string,
    options?: { cause?: unknown; isMissing?: boolean; previews?: TablePreview[] },
  ) {
    super(message, options);
    this.code = code;
    this.isMissing = options?.isMissing ?? false;
    this.previews = options?.previews ?? [];
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
