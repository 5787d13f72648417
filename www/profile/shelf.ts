/**
 * One profile's keys in `localStorage`. A write is done before the click returns, and each entry has its own key, so
 * two tabs never write over each other's work.
 */
import { type Entry, isEntry, VERSION } from "./entry.ts";

export type StorageProblem = "refused" | "full" | "unreadable" | "newer";

/** No entry has this id. */
const VERSION_KEY = "#version";

export class Shelf {
  readonly #open: () => Storage;
  readonly #prefix: string;
  /** Set once something stored cannot be read. From then on nothing is written. */
  fault: StorageProblem | null = null;

  /** `place` is the path of the data file, which tells the sites and data sets of one origin apart. */
  constructor(place: string, open: () => Storage = () => localStorage) {
    this.#open = open;
    this.#prefix = `rectree ${place} `;
  }

  /** The id that a storage key stands for, if the key is this profile's. */
  idOf(key: string): string | null {
    return key.startsWith(this.#prefix) ? key.slice(this.#prefix.length) : null;
  }

  readAll(): Entry[] {
    this.fault = null;
    try {
      return this.#ids().flatMap((id) => this.read(id) ?? []);
    } catch {
      this.fault = "refused";
      return [];
    }
  }

  read(id: string): Entry | undefined {
    try {
      const text = this.#open().getItem(this.#prefix + id);
      if (text === null) return undefined;
      const stored = JSON.parse(text);
      const entry = { ...stored, id };
      if (id !== VERSION_KEY && isEntry(entry)) return entry;
      if (id === VERSION_KEY && stored > VERSION) this.fault = "newer";
      else if (id !== VERSION_KEY || stored !== VERSION) this.fault ??= "unreadable";
    } catch (error) {
      this.fault ??= error instanceof SyntaxError ? "unreadable" : "refused";
    }
    return undefined;
  }

  /** Stores or removes an entry, or says why not. */
  write(id: string, entry: Entry | undefined): StorageProblem | null {
    if (this.fault) return this.fault;
    try {
      const storage = this.#open();
      if (entry) {
        storage.setItem(this.#prefix + VERSION_KEY, String(VERSION));
        storage.setItem(this.#prefix + id, JSON.stringify({ ...entry, id: undefined }));
      } else {
        storage.removeItem(this.#prefix + id);
      }
      return null;
    } catch (error) {
      return (error as Error).name === "QuotaExceededError" ? "full" : "refused";
    }
  }

  erase(): void {
    try {
      for (const id of this.#ids()) this.#open().removeItem(this.#prefix + id);
      this.fault = null;
    } catch {
      this.fault = "refused";
    }
  }

  #ids(): string[] {
    return Object.keys(this.#open()).flatMap((key) => this.idOf(key) ?? []);
  }
}
