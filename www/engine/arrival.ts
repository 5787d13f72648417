/** A download's bytes as they come. */
export class Arrival {
  readonly #chunks: Uint8Array[] = [];
  #length = 0;
  #isOver = false;
  #wake = (): void => {};

  get length(): number {
    return this.#length;
  }

  /** Whether the download has ended, well or badly. */
  get isOver(): boolean {
    return this.#isOver;
  }

  add(chunk: Uint8Array): void {
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    this.#wake();
  }

  end(): void {
    this.#isOver = true;
    this.#chunks.length = 0;
    this.#wake();
  }

  /** A copy of the first bytes, which must have come. */
  first(count: number): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(count);
    let filled = 0;
    for (const chunk of this.#chunks) {
      const part = chunk.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
    }
    return bytes;
  }

  /** Waits for `count` bytes, for one caller at a time. False if the download is over. */
  async reaches(count: number): Promise<boolean> {
    while (!this.#isOver && this.#length < count) {
      await new Promise<void>((wake) => {
        this.#wake = wake;
      });
    }
    return !this.#isOver;
  }
}
