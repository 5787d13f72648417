/** The visitor's entries, kept in step with storage and with other tabs, with undo. */
import type { Entries, Entry } from "./entry.ts";
import { BUNDLE_KEY, hold, type Shelf, type StorageProblem } from "./shelf.ts";

/** From an entry as it stands to what it should be. Undefined is no entry. */
export type Edit = (current: Entry | undefined) => Entry | undefined;

interface Step {
  label: string;
  changes: { id: string; before: Entry | undefined; after: Entry | undefined }[];
}

export interface ProfileState {
  /** Always the same map, since a copy would cost a large profile much of each click. Watch the state for changes. */
  entries: Entries;
  /** Why changes are being held in memory only. */
  problem: StorageProblem | null;
  /** What `undo` would take back. */
  undoLabel: string | null;
}

const UNDO_DEPTH = 100;
/** More changes than this at once are stored as a batch. */
const BATCH_FROM = 200;

function same(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  const content = (entry: Entry) => [entry.title, entry.year, entry.tmdb, entry.missingFrom, entry.rating, entry.marks];
  return JSON.stringify(content(a)) === JSON.stringify(content(b));
}

export class Profile {
  readonly #shelf: Shelf;
  readonly #entries = new Map<string, Entry>();
  /** Changed here, but not in storage. Each later change tries them again. */
  readonly #unsaved = new Set<string>();
  readonly #steps: Step[] = [];
  readonly #listeners = new Set<() => void>();
  #writeProblem: StorageProblem | null = null;
  #state: ProfileState | null = null;

  constructor(shelf: Shelf) {
    this.#shelf = shelf;
    this.#reload();
  }

  /** A new object after each change. */
  get state(): ProfileState {
    this.#state ??= {
      entries: this.#entries,
      problem: this.#shelf.fault ?? this.#writeProblem,
      undoLabel: this.#steps.at(-1)?.label ?? null,
    };
    return this.#state;
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Makes any number of edits as one step of undo, and counts the entries that changed. */
  change(label: string, edits: Iterable<readonly [id: string, edit: Edit]>): number {
    const changes = this.#apply(edits);
    if (changes.length > 0) this.#steps.push({ label, changes });
    if (this.#steps.length > UNDO_DEPTH) this.#steps.shift();
    this.#publish();
    return changes.length;
  }

  /** Makes edits that are not the visitor's own, and so are no step of undo. */
  maintain(edits: readonly (readonly [id: string, edit: Edit])[]): void {
    if (edits.length > 0 && this.#apply(edits).length > 0) this.#publish();
  }

  /** Takes back the last step, except where another tab has changed the entry since. */
  undo(): void {
    const changes = this.#steps.pop()?.changes.reverse() ?? [];
    this.#apply(changes.map(({ id, before, after }) => [id, (current) => (same(current, after) ? before : current)]));
    this.#publish();
  }

  erase(): void {
    this.#shelf.erase();
    this.#entries.clear();
    this.#unsaved.clear();
    this.#steps.length = 0;
    this.#writeProblem = null;
    this.#publish();
  }

  /** Takes in what another tab did to a storage key, or with null, to any. */
  sync(key: string | null): void {
    const id = key === null ? null : this.#shelf.idOf(key);
    if (key !== null && id === null) return;
    if (id === null || id === BUNDLE_KEY || this.#shelf.fault) this.#reload();
    else this.#refresh(id);
    this.#publish();
  }

  #apply(edits: Iterable<readonly [string, Edit]>): Step["changes"] {
    const changes: Step["changes"] = [];
    // Another tab's event may still be on its way.
    if (this.#shelf.isStale()) this.#reload();
    for (const [id, edit] of edits) {
      this.#refresh(id);
      const before = this.#entries.get(id);
      const after = edit(before);
      if (same(before, after)) continue;
      changes.push({ id, before, after });
      hold(this.#entries, id, after);
      this.#unsaved.add(id);
    }
    this.#save();
    return changes;
  }

  #save(): void {
    this.#writeProblem = null;
    if (this.#unsaved.size > BATCH_FROM) {
      this.#writeProblem = this.#shelf.writeBatch(new Map([...this.#unsaved].map((id) => [id, this.#entries.get(id)])));
      if (!this.#writeProblem) this.#unsaved.clear();
      return;
    }
    // Removals first, as they make room.
    const ids = [...this.#unsaved].sort((a, b) => Number(this.#entries.has(a)) - Number(this.#entries.has(b)));
    for (const id of ids) {
      this.#writeProblem = this.#shelf.write(id, this.#entries.get(id));
      if (this.#writeProblem) return;
      this.#unsaved.delete(id);
    }
  }

  #reload(): void {
    for (const id of this.#entries.keys()) if (!this.#unsaved.has(id)) this.#entries.delete(id);
    for (const entry of this.#shelf.readAll()) if (!this.#unsaved.has(entry.id)) hold(this.#entries, entry.id, entry);
  }

  #refresh(id: string): void {
    if (this.#unsaved.has(id)) return;
    const stored = this.#shelf.read(id);
    if (!this.#shelf.fault) hold(this.#entries, id, stored);
  }

  #publish(): void {
    this.#state = null;
    for (const listener of this.#listeners) listener();
  }
}
