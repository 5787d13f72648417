import type { ErrorCode } from "./types.ts";

/** What every call rejects with. `code` is stable; the message is for people. */
export class RecTreeError extends Error {
  override readonly name = "RecTreeError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
