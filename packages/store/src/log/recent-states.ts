import type { Folded } from "./fold";

const CAPACITY = 500;

/** The states used last. Each is checked against the log when used, so a stale one costs only time. */
export class RecentStates {
  private readonly states = new Map<string, Folded<unknown>>();

  get<State>(id: string): Folded<State> | undefined {
    return this.states.get(id) as Folded<State> | undefined;
  }

  set(id: string, folded: Folded<unknown>): void {
    this.states.delete(id);
    this.states.set(id, folded);
    for (const oldest of this.states.keys()) {
      if (this.states.size <= CAPACITY) break;
      this.states.delete(oldest);
    }
  }
}
