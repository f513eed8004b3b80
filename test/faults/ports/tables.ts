import {
  AS_PREDICTED,
  JUDGED,
  type AgentRow,
  type InboxRow,
  type ItemRow,
  type Projection,
  type RepoRow,
  type StepRow,
  type WaitReason,
  type WakeTarget,
} from "@checkweigh/domain";
import { Conflict, type WorkerRow } from "@checkweigh/engine";

type InQueue = Pick<ItemRow, "id" | "priority" | "startedAt">;

function byPlace(a: InQueue, b: InQueue): number {
  return (
    a.priority - b.priority ||
    Date.parse(a.startedAt) - Date.parse(b.startedAt) ||
    Number(a.id > b.id) - Number(a.id < b.id)
  );
}

/** The projections, the queue and the outbox: what the database's functions do in SQL. */
export class Tables {
  readonly items = new Map<string, ItemRow>();
  readonly repos = new Map<string, RepoRow>();
  readonly workers = new Map<string, WorkerRow>();
  /** Open or closed. */
  readonly entries = new Map<string, InboxRow>();
  /** The open entries of each stream. */
  readonly inbox = new Map<string, InboxRow[]>();
  private readonly steps = new Map<string, StepRow>();
  /** The wake-ups that wait for the repository's pause to end. */
  readonly putOff = new Set<string>();
  private readonly outbox = new Set<string>();
  private agents: AgentRow[] = [];

  constructor(private readonly onWake: () => void = () => undefined) {}

  /** All or nothing. */
  write(stream: string, projections: Projection[]): void {
    const was = this.items.get(stream);
    const now = projections.findLast(({ item }) => item)?.item;
    for (const lease of ["agent", "turn"] as const) {
      if (
        now?.[lease] &&
        [...this.items.values()].some((row) => row.id !== now.id && row[lease] === now[lease])
      )
        throw new Conflict(`${stream} cannot take the ${lease} that another item has.`, lease);
    }
    for (const { item, step, repo, agents, inbox } of projections) {
      if (item) this.items.set(item.id, item);
      if (step) this.steps.set(step.id, step);
      if (repo) this.repos.set(repo.name, repo);
      if (agents) this.agents = agents;
      if (inbox) this.inbox.set(stream, inbox);
      for (const entry of inbox ?? []) this.entries.set(entry.id, entry);
    }
    this.wake(projections.flatMap(({ wake }) => wake ?? []));
    this.wakeNextInLine(
      was,
      now,
      projections.some(({ agents }) => agents),
    );
  }

  putOffWake(item: string): void {
    this.putOff.add(item);
    this.onWake();
  }

  wakePutOff(): void {
    const ids = [...this.putOff];
    this.putOff.clear();
    this.wake(ids.map((id) => ({ id })));
  }

  wake(targets: WakeTarget[]): void {
    const ids = targets.flatMap((target) => {
      if ("id" in target) return target.id;
      const rows = this.unfinished().filter((row) => row.repo === (target.repo ?? row.repo));
      return rows
        .filter((row) =>
          "watching" in target ? row.watches.includes(target.watching) : row.waitReason === target.waitingFor,
        )
        .map(({ id }) => id);
    });
    for (const id of ids) this.outbox.add(id);
    if (ids.length > 0) this.onWake();
  }

  takeOutbox(): string[] {
    const ids = [...this.outbox];
    this.outbox.clear();
    return ids;
  }

  /** The open entries of any stream, since an issue that has none of its own is spoken for by an alarm. */
  entriesAbout(issue: number): InboxRow[] {
    return [...this.inbox.values()].flat().filter((entry) => entry.issue === issue);
  }

  /** In the queue's order. */
  unfinished(): ItemRow[] {
    return [...this.items.values()].filter(({ outcome }) => outcome === null).sort(byPlace);
  }

  offerAgent(item: InQueue): string | null {
    const ahead = this.waitingFor("agent").filter((row) => row.id !== item.id && byPlace(row, item) < 0);
    return this.freeAgents()[ahead.length] ?? null;
  }

  isTurnFree(repo: string): boolean {
    return ![...this.items.values()].some(({ turn }) => turn === repo);
  }

  transitionRecord(repo: string, transition: string): { asPredicted: number; total: number } {
    const judged = [...this.steps.values()]
      .filter((row) => row.repo === repo && row.transition === transition && JUDGED.includes(row.status))
      .slice(-200);
    const asPredicted = judged.filter(({ status }) => AS_PREDICTED.includes(status));
    return { asPredicted: asPredicted.length, total: judged.length };
  }

  private waitingFor(reason: WaitReason): ItemRow[] {
    return this.unfinished().filter(({ waitReason }) => waitReason === reason);
  }

  private freeAgents(): string[] {
    const taken = [...this.items.values()].map(({ agent }) => agent);
    return this.agents.filter(({ id, isActive }) => isActive && !taken.includes(id)).map(({ id }) => id);
  }

  private wakeNextInLine(was: ItemRow | undefined, now: ItemRow | undefined, hasFleetChanged: boolean): void {
    const differs = (field: keyof ItemRow): boolean => (was?.[field] ?? null) !== (now?.[field] ?? null);
    const hasMoved = differs("waitReason") || differs("priority") || differs("outcome");
    const concerns = (lease: "agent" | "turn"): boolean =>
      differs(lease) || (hasMoved && (was?.waitReason === lease || now?.waitReason === lease));
    const next: ItemRow[] = [];
    if (hasFleetChanged || concerns("agent"))
      next.push(...this.waitingFor("agent").slice(0, this.freeAgents().length));
    if (now && concerns("turn") && this.isTurnFree(now.repo))
      next.push(
        ...this.waitingFor("turn")
          .filter(({ repo }) => repo === now.repo)
          .slice(0, 1),
      );
    this.wake(next.map(({ id }) => ({ id })));
  }
}
