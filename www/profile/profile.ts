/** The visitor's entries, kept in step with storage and with other tabs, with undo. */
import { type Entries, type Entry, saysSame } from "./entry.ts";
import { isNamedAlike } from "./ids.ts";
import { BUNDLE_KEY, hold, type Shelf, type StorageProblem, VERSION_KEY } from "./shelf.ts";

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
  return saysSame(a, b) && isNamedAlike(a, b) && JSON.stringify(a.pick) === JSON.stringify(b.pick);
}

export class Profile {
  readonly #shelf: Shelf;
  readonly #entries = new Map<string, Entry>();
  /** Changed here but not in storage, each with what storage held then. Each later change tries them again. */
  readonly #unsaved = new Map<string, Entry | undefined>();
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
    this.#catchUp();
    const changes = this.#steps.pop()?.changes.reverse() ?? [];
    this.#apply(changes.map(({ id, before, after }) => [id, (now) => (saysSame(now, after) ? before : now)]));
    this.#publish();
  }

  erase(): void {
    this.#shelf.erase();
    this.#forget();
    this.#publish();
  }

  /** Takes in what another tab did to a storage key, or with null, to any. */
  sync(key: string | null, isRemoved = false): void {
    const id = key === null ? null : this.#shelf.idOf(key);
    if (key !== null && id === null) return;
    const isErased = (id === VERSION_KEY && isRemoved) || this.#shelf.isErased();
    if (isErased) this.#forget();
    // A tab that has missed events cannot know that the profile was not erased and begun again.
    if (id === null) this.#steps.length = 0;
    if (isErased || id === null || id === BUNDLE_KEY || this.#shelf.fault) this.#reload();
    else this.#refresh(id);
    this.#publish();
  }

  /** Drops all that is held in memory, from which an erased rating could come back. */
  #forget(): void {
    this.#entries.clear();
    this.#unsaved.clear();
    this.#steps.length = 0;
    this.#writeProblem = null;
  }

  /** Another tab's event may still be on its way. */
  #catchUp(): void {
    const isErased = this.#shelf.isErased();
    if (isErased) this.#forget();
    if (isErased || this.#shelf.isStale()) this.#reload();
  }

  #apply(edits: Iterable<readonly [string, Edit]>): Step["changes"] {
    const changes: Step["changes"] = [];
    this.#catchUp();
    for (const id of this.#unsaved.keys()) this.#refresh(id);
    for (const [id, edit] of edits) {
      this.#refresh(id);
      const before = this.#entries.get(id);
      const after = edit(before);
      if (same(before, after)) continue;
      changes.push({ id, before, after });
      hold(this.#entries, id, after);
      if (!this.#unsaved.has(id)) this.#unsaved.set(id, before);
      else if (!after && !this.#unsaved.get(id) && !this.#shelf.fault) this.#unsaved.delete(id);
    }
    // This change goes first and by itself, so that one which did not fit earlier cannot hold it up.
    const fresh = new Set(changes.map(({ id }) => id));
    const waiting = [...this.#unsaved.keys()].filter((id) => !fresh.has(id));
    const problems = [[...fresh].filter((id) => this.#unsaved.has(id)), waiting].map((ids) => this.#save(ids));
    this.#writeProblem = problems.find(Boolean) ?? null;
    return changes;
  }

  #save(ids: string[]): StorageProblem | null {
    if (ids.length <= BATCH_FROM) {
      // Removals last: an entry that moves must be under its new id before it leaves the old.
      for (const id of ids.sort((a, b) => Number(this.#entries.has(b)) - Number(this.#entries.has(a)))) {
        if (this.#shelf.write(id, this.#entries.get(id))) break;
        this.#unsaved.delete(id);
      }
    }
    // In full storage too, a batch fits if it leaves the bundle no larger.
    const rest = ids.filter((id) => this.#unsaved.has(id));
    const problem =
      rest.length > 0 ? this.#shelf.writeBatch(new Map(rest.map((id) => [id, this.#entries.get(id)]))) : null;
    if (!problem) for (const id of rest) this.#unsaved.delete(id);
    return problem;
  }

  #reload(): void {
    for (const id of this.#entries.keys()) if (!this.#unsaved.has(id)) this.#entries.delete(id);
    for (const entry of this.#shelf.readAll()) if (!this.#unsaved.has(entry.id)) hold(this.#entries, entry.id, entry);
    for (const id of this.#unsaved.keys()) this.#refresh(id);
  }

  #refresh(id: string): void {
    const stored = this.#shelf.read(id);
    const [base, mine] = [this.#unsaved.get(id), this.#entries.get(id)];
    if (this.#shelf.fault || (this.#unsaved.has(id) && saysSame(stored, base))) return;
    // What another tab has stored since is later than a change that is waiting here, unless it left the rating alone.
    const isRatingMine = stored && mine && JSON.stringify(stored.rating) === JSON.stringify(base?.rating);
    if (this.#unsaved.delete(id) && isRatingMine) this.#unsaved.set(id, stored);
    hold(this.#entries, id, this.#unsaved.has(id) && stored ? { ...stored, rating: mine?.rating } : stored);
    if (this.#unsaved.size === 0) this.#writeProblem = null;
  }

  #publish(): void {
    this.#state = null;
    for (const listener of this.#listeners) listener();
  }
}
