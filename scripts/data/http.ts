/** Asking a server that may stall, fail or tell its clients to wait. */
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../www/engine/error.ts";

export interface Client {
  userAgent: string;
  /** Tells the user what is going on. */
  say(text: string): void;
  /** How long a request may go without a byte. */
  stallMs: number;
  /** How many failures in a row end a job. */
  tries: number;
  /** The pause after the first of them. It doubles with each. */
  pauseMs: number;
  /** A server that asks for a longer wait than this is given up on. */
  longestWaitMs: number;
}

/** Wikidata ends a query after 60 seconds, and allows 30 errors a minute. */
export const PATIENCE = { stallMs: 70_000, tries: 6, pauseMs: 3000, longestWaitMs: 600_000 };
/** What Wikidata's maintainers advise where a 429 names no time. */
const USUAL_WAIT_MS = 60_000;

/** A failure that asking again would not cure. */
export class Refusal extends Error {}

/** The server wants no request before `until`, in milliseconds since 1970. */
export class Busy extends Error {
  readonly until: number;

  constructor(status: number, until: number) {
    super(
      `the server answered ${status}, and asked for a wait of ${Math.max(0, Math.ceil((until - Date.now()) / 1000))} s`,
    );
    this.until = until;
  }
}

function failureOf({ status, headers }: Response): Error {
  // Either a number of seconds or a date.
  const after = headers.get("retry-after") ?? "";
  const until = /^\d+$/.test(after) ? Date.now() + 1000 * Number(after) : Date.parse(after);
  if (Number.isFinite(until)) return new Busy(status, until);
  if (status === 429) return new Busy(status, Date.now() + USUAL_WAIT_MS);
  return new (status < 500 && status !== 408 ? Refusal : Error)(`the server answered ${status}`);
}

/** Sends one request, and gives `read` a good answer with its body. So too an answer whose status is `expected`. */
export async function request<Result>(
  client: Client,
  url: string,
  { expected, ...init }: RequestInit & { headers: Record<string, string>; expected?: number },
  read: (response: Response, body: AsyncIterable<Uint8Array>) => Promise<Result>,
): Promise<Result> {
  const ending = new AbortController();
  const timer = setTimeout(
    () => ending.abort(new Error(`nothing came for ${client.stallMs / 1000} s`)),
    client.stallMs,
  );
  async function* watched({ body }: Response): AsyncIterable<Uint8Array> {
    const reader = body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      timer.refresh();
      yield part.value;
    }
  }
  try {
    const headers = { "user-agent": client.userAgent, ...init.headers };
    const response = await fetch(url, { ...init, headers, signal: ending.signal });
    if (!response.ok && response.status !== expected) throw failureOf(response);
    return await read(response, watched(response));
  } catch (error) {
    // `fetch` says only that it failed, and keeps the reason in the cause.
    throw error instanceof TypeError && error.cause ? new Error(messageOf(error.cause) || error.message) : error;
  } finally {
    clearTimeout(timer);
    ending.abort();
  }
}

/** Runs `job` until it succeeds, with growing pauses. A job that calls `forgive` has its failures counted afresh. */
export async function retrying<Result>(client: Client, job: (forgive: () => void) => Promise<Result>): Promise<Result> {
  for (let failures = 0; ; ) {
    try {
      return await job(() => {
        failures = 0;
      });
    } catch (error) {
      const asked = error instanceof Busy ? error.until - Date.now() : 0;
      if (error instanceof Refusal || ++failures >= client.tries || asked > client.longestWaitMs) throw error;
      const wait = Math.max(asked, client.pauseMs * 2 ** (failures - 1));
      client.say(`  ${messageOf(error)}; trying again in ${Math.ceil(wait / 1000)} s`);
      await sleep(wait);
    }
  }
}

/** What says `label` and the share that is done, at each further tenth. */
export function progress({ say }: Client, label: string): (share: number) => void {
  let said = 0;
  return (share) => {
    const tenths = Math.floor(10 * share);
    if (tenths > said) say(`  ${label}: ${10 * tenths}%`);
    said = Math.max(said, tenths);
  };
}
