import { Memo } from "../state/memo";
import type { ObjectStore } from "./object-store";

/** The commit graph, in memory. */
export class History {
  private graph?: Map<string, string[]>;
  private readonly ranges = new Memo<string[]>();
  private readonly bases = new Memo<string | null>();

  constructor(private readonly store: ObjectStore) {}

  /** Commits that `head` has and `base` lacks, parents first. */
  range(base: string | null, head: string): string[] {
    return this.ranges.get(`${base}..${head}`, () => this.walk(head, new Set(base ? this.walk(base) : [])));
  }

  contains(head: string, ancestor: string): boolean {
    return head === ancestor || this.range(head, ancestor).length === 0;
  }

  mergeBase(base: string, head: string): string | null {
    return this.bases.get(`${base}...${head}`, () => {
      const shared = new Set(this.walk(base));
      return this.walk(head).findLast((sha) => shared.has(sha)) ?? null;
    });
  }

  private walk(start: string, seen = new Set<string>()): string[] {
    const order: string[] = [];
    const stack = [{ sha: start, expanded: false }];
    for (let top = stack.pop(); top; top = stack.pop()) {
      if (top.expanded) order.push(top.sha);
      if (seen.has(top.sha)) continue;
      seen.add(top.sha);
      stack.push({ sha: top.sha, expanded: true });
      for (const sha of this.parents(top.sha).toReversed()) stack.push({ sha, expanded: false });
    }
    return order;
  }

  private parents(sha: string): string[] {
    // Imported history is packed: one process reads all of it.
    this.graph ??= new Map(
      String(this.store.run(["rev-list", "--all", "--parents"]).stdout)
        .split("\n")
        .map((line) => [line.slice(0, 40), line.split(" ").slice(1)]),
    );
    return this.graph.get(sha) ?? this.store.commit(sha).parents;
  }
}
