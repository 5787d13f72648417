import type { ErrorCode } from "./types.ts";

/** What every call rejects with. `code` is stable; the message is for people. */
export class RecTreeError extends Error {
  override readonly name = "RecTreeError";
  readonly code: ErrorCode;
  /** Whether a download failed because the server has no such file, which trying again will not cure. */
  readonly isMissing: boolean;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown; isMissing?: boolean }) {
    super(message, options);
    this.code = code;
    this.isMissing = options?.isMissing ?? false;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
