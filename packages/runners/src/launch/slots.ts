/** A cap on work done at once. Waiters are served in order. */
export class Slots {
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor(count: number) {
    this.#free = count;
  }

  /** Null if `signal` aborts before a slot is free. */
  async use<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T | null> {
    if (!(await this.#take(signal))) return null;
    try {
      return await work();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else this.#free++;
    }
  }

  #take(signal: AbortSignal): boolean | Promise<boolean> {
    if (signal.aborted) return false;
    if (this.#free > 0) {
      this.#free--;
      return true;
    }
    return new Promise((resolve) => {
      const leave = () => {
        this.#waiting.delete(leave);
        signal.removeEventListener("abort", leave);
        resolve(!signal.aborted);
      };
      this.#waiting.add(leave);
      signal.addEventListener("abort", leave);
    });
  }
}
