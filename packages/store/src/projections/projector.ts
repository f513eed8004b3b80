import {
  STATE_FORMAT,
  type AgentRow,
  type DiffRow,
  type DomainEvent,
  type InboxRow,
  type ItemRow,
  type Projection,
  type Recorded,
  type RepoRow,
  type RunRow,
  type StepRow,
  type Stream,
} from "@checkweigh/domain";
import { storable } from "../database/columns";
import type { Prisma } from "../generated/client";
import { diffColumns, entryColumns, itemColumns, repoColumns, runColumns, stepColumns } from "./rows";

export const CHECKPOINT_EVERY = 200;

/** Folds a run of one stream's events, and keeps only the last form of each row that they project. */
export class Projector<State, Event extends DomainEvent> {
  private item?: ItemRow;
  private repo?: RepoRow;
  private agents?: AgentRow[];
  private openEntries?: string[];
  private readonly steps = new Map<string, StepRow>();
  private readonly runs = new Map<string, RunRow>();
  private readonly diffs = new Map<string, DiffRow>();
  private readonly entries = new Map<string, InboxRow>();
  private readonly wakes = new Set<string>();
  private readonly checkpoints: Prisma.CheckpointCreateManyInput[] = [];

  constructor(
    private readonly stream: Stream<State, never, Event>,
    private readonly id: string,
    public state: State,
  ) {}

  apply(recorded: Omit<Recorded<Event>, "cursor">): void {
    const { event, at, actor, version } = recorded;
    const before = this.state;
    this.state = this.stream.evolve(before, event, { at, actor });
    this.merge(this.stream.project(before, this.state, recorded));
    if (version % CHECKPOINT_EVERY === 0) {
      this.checkpoints.push({
        stream: this.id,
        version,
        format: STATE_FORMAT,
        state: JSON.stringify(this.state),
      });
    }
  }

  /** The argument of the database's `write_rows`. */
  rowsJson(): string {
    const { id, item, repo, openEntries } = this;
    return JSON.stringify({
      items: item && [itemColumns(id, item)],
      repos: repo && [repoColumns(id, repo)],
      agents: this.agents?.map((agent) => ({ ...agent, stream: id })),
      steps: Array.from(this.steps.values(), (row) => stepColumns(id, row)),
      runs: Array.from(this.runs.values(), (row) => runColumns(id, row)),
      diffs: Array.from(this.diffs.values(), (row) => diffColumns(id, row)),
      inbox: Array.from(this.entries.values(), (row) =>
        entryColumns(id, row, openEntries?.includes(row.id) ?? false),
      ),
      openEntries: openEntries?.map(storable),
      checkpoints: this.checkpoints,
    });
  }

  /** The argument of the database's `wake`. */
  wakesJson(): string {
    return `[${[...this.wakes].join(",")}]`;
  }

  private merge({ item, repo, agents, step, run, diffs = [], inbox, wake = [], digest }: Projection): void {
    this.item = item ?? this.item;
    this.repo = repo ?? this.repo;
    this.agents = agents ?? this.agents;
    this.openEntries = inbox?.map(({ id }) => id) ?? this.openEntries;
    if (step) this.steps.set(step.id, step);
    if (run) this.runs.set(run.id, run);
    for (const diff of diffs) this.diffs.set(diff.id, diff);
    for (const entry of inbox ?? []) this.entries.set(entry.id, entry);
    for (const target of wake) this.wakes.add(JSON.stringify(target));
    if (digest) this.wakes.add(JSON.stringify({ id: digest, channel: "digest" }));
  }
}
