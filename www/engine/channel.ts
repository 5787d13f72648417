/** Calls to a worker as promises. It knows nothing about what the worker does. */
import { messageOf, RecTreeError } from "./error.ts";
import type { ErrorCode, TablePreview } from "./types.ts";

export interface Call {
  id: number;
  method: string;
  args: unknown[];
}

export type Reply =
  | { id: number; result: unknown }
  | { id: number; progress: unknown }
  | { id: number; code: ErrorCode; message: string; previews?: TablePreview[] };

/** A running worker, in a browser or in Node. */
export interface Thread {
  post(call: Call, transfer: ArrayBuffer[]): void;
  /** Says whether an answer is awaited: Node must stay alive for that, and only for that. */
  setBusy?(busy: boolean): void;
  stop(): void;
}

export type StartThread = (onReply: (reply: Reply) => void, onCrash: (reason: string) => void) => Thread;

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onProgress?(progress: unknown): void;
}

export class Channel {
  readonly #thread: Thread;
  readonly #pending = new Map<number, Pending>();
  #calls = 0;
  #ended: RecTreeError | null = null;

  constructor(start: StartThread) {
    this.#thread = start(
      (reply) => this.#receive(reply),
      (reason) => this.#crash(reason),
    );
  }

  call<Result, Progress = never>(
    method: string,
    args: unknown[],
    transfer: ArrayBuffer[] = [],
    onProgress?: (progress: Progress) => void,
  ): Promise<Result> {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = this.#calls++;
    try {
      this.#post({ id, method, args }, transfer);
    } catch (cause) {
      const message = `the arguments of ${method} must be plain data: ${messageOf(cause)}`;
      return Promise.reject(new RecTreeError("bad-option", message, { cause }));
    }
    this.#thread.setBusy?.(true);
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject, onProgress }));
  }

  close(): void {
    this.#end(new RecTreeError("closed", "the engine is closed"));
  }

  #post(call: Call, transfer: ArrayBuffer[]): void {
    try {
      this.#thread.post(call, transfer);
    } catch {
      // UI libraries keep their state in proxies, which cannot be sent as they are.
      this.#thread.post({ ...call, args: call.args.map(plainCopy) }, transfer);
    }
  }

  #receive(reply: Reply): void {
    if ("progress" in reply) {
      this.#pending.get(reply.id)?.onProgress?.(reply.progress);
      return;
    }
    if ("code" in reply && reply.code === "crashed") this.#crash(reply.message);
    const waiting = this.#pending.get(reply.id);
    this.#pending.delete(reply.id);
    this.#thread.setBusy?.(this.#pending.size > 0);
    if ("code" in reply) waiting?.reject(new RecTreeError(reply.code, reply.message, { previews: reply.previews }));
    else waiting?.resolve(reply.result);
  }

  #crash(reason: string): void {
    this.#end(new RecTreeError("crashed", `the engine stopped: ${reason}`));
  }

  #end(error: RecTreeError): void {
    if (this.#ended) return;
    this.#ended = error;
    // A wasm memory never shrinks, so it is given back only with all that holds it.
    this.#thread.stop();
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }
}

function plainCopy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plainCopy);
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || value instanceof ArrayBuffer)
    return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, plainCopy(field)]));
}
