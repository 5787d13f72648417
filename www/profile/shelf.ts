/**
 * One profile's keys in `localStorage`. A write is done before the click returns. An entry that is changed by hand has
 * its own key, so two tabs never write over each other's work. Large batches share one key, the bundle, and an entry's
 * own key overrules it.
 */
import { readBundle, writeBundle } from "./bundle.ts";
import { type Entry, isEntry, VERSION } from "./entry.ts";
import { trailKey } from "./trail.ts";

export type StorageProblem = "refused" | "full" | "unreadable" | "newer";

export const VERSION_KEY = "#version";
export const BUNDLE_KEY = "#bundle";
/** No entry may have such an id. */
export const isReserved = (id: string): boolean => id === VERSION_KEY || id === BUNDLE_KEY;
/** Under an entry's own key: it is removed, although the bundle has it. */
const REMOVED = "null";

export class Shelf {
  readonly #open: () => Storage;
  readonly #prefix: string;
  readonly #trailKey: string;
  #bundle = new Map<string, Entry>();
  #bundleText: string | null = null;
  /** Whether the version has been seen in storage. Only erasing takes it away again. */
  #isInUse = false;
  /** Set once something stored cannot be read. From then on nothing is written. */
  fault: StorageProblem | null = null;

  /** `place` is the path of the data file, which tells the sites and data sets of one origin apart. */
  constructor(place: string, open: () => Storage = () => localStorage) {
    this.#open = open;
    this.#prefix = `rectree ${place} `;
    this.#trailKey = trailKey(place);
  }

  /** The id that a storage key stands for, if the key is this profile's. */
  idOf(key: string): string | null {
    return key.startsWith(this.#prefix) ? key.slice(this.#prefix.length) : null;
  }

  readAll(): Entry[] {
    [this.fault, this.#isInUse] = [null, false];
    try {
      this.#readBundle();
      const entries = new Map(this.#bundle);
      for (const id of this.#ids()) hold(entries, id, this.read(id));
      return [...entries.values()];
    } catch {
      this.fault = "refused";
      return [];
    }
  }

  /** The bundle counts as it was when `readAll` last saw it. */
  read(id: string): Entry | undefined {
    if (id === BUNDLE_KEY) return undefined;
    try {
      const text = this.#open().getItem(this.#prefix + id);
      if (text === null) return this.#bundle.get(id);
      if (text === REMOVED && id !== VERSION_KEY) return undefined;
      if (id === VERSION_KEY) this.#isInUse = true;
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

  /** Whether another tab has written the bundle since `readAll`. */
  isStale(): boolean {
    try {
      return this.#open().getItem(this.#prefix + BUNDLE_KEY) !== this.#bundleText;
    } catch {
      return false;
    }
  }

  /** Whether another tab has erased everything since `readAll`. */
  isErased(): boolean {
    try {
      return this.#isInUse && this.#open().getItem(this.#prefix + VERSION_KEY) === null;
    } catch {
      return false;
    }
  }

  /** Stores or removes an entry, or says why not. */
  write(id: string, entry: Entry | undefined): StorageProblem | null {
    return this.#attempt((storage) => {
      if (entry) {
        this.#writeVersion(storage);
        storage.setItem(this.#prefix + id, JSON.stringify({ ...entry, id: undefined }));
      } else if (this.#bundle.has(id)) {
        storage.setItem(this.#prefix + id, REMOVED);
      } else {
        storage.removeItem(this.#prefix + id);
      }
    });
  }

  /** The same for many entries: all of them, or none. */
  writeBatch(changes: ReadonlyMap<string, Entry | undefined>): StorageProblem | null {
    return this.#attempt((storage) => {
      const bundle = new Map(this.#bundle);
      for (const [id, entry] of changes) hold(bundle, id, entry);
      const text = bundle.size > 0 ? writeBundle(bundle.values()) : null;
      this.#writeVersion(storage);
      if (text === null) storage.removeItem(this.#prefix + BUNDLE_KEY);
      else storage.setItem(this.#prefix + BUNDLE_KEY, text);
      [this.#bundle, this.#bundleText] = [bundle, text];
      for (const id of this.#ids()) if (changes.has(id)) storage.removeItem(this.#prefix + id);
    });
  }

  erase(): void {
    try {
      for (const id of this.#ids()) this.#open().removeItem(this.#prefix + id);
      this.#open().removeItem(this.#trailKey);
      [this.#bundle, this.#bundleText, this.fault, this.#isInUse] = [new Map(), null, null, false];
    } catch {
      this.fault = "refused";
    }
  }

  #writeVersion(storage: Storage): void {
    storage.setItem(this.#prefix + VERSION_KEY, String(VERSION));
    this.#isInUse = true;
  }

  #readBundle(): void {
    this.#bundleText = this.#open().getItem(this.#prefix + BUNDLE_KEY);
    this.#bundle = new Map();
    try {
      if (this.#bundleText !== null) this.#bundle = readBundle(this.#bundleText);
    } catch {
      this.fault = "unreadable";
    }
  }

  #attempt(write: (storage: Storage) => void): StorageProblem | null {
    if (this.fault) return this.fault;
    try {
      write(this.#open());
      return null;
    } catch (error) {
      return (error as Error).name === "QuotaExceededError" ? "full" : "refused";
    }
  }

  #ids(): string[] {
    return Object.keys(this.#open()).flatMap((key) => this.idOf(key) ?? []);
  }
}

export function hold(entries: Map<string, Entry>, id: string, entry: Entry | undefined): void {
  if (entry) entries.set(id, entry);
  else entries.delete(id);
}
