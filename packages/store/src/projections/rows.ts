import type { DiffRow, InboxRow, ItemRow, RepoRow, RunRow, StepRow } from "@checkweigh/domain";
import { searchable, storable } from "../database/columns";
import type { Prisma } from "../generated/client";

/** An index entry holds 2,700 bytes at most. */
const INDEXED_CHARACTERS = 500;

export function itemColumns(stream: string, row: ItemRow): Prisma.ItemCreateManyInput {
  const { id, repo, kind, number, stage, outcome, agent, turn, waitReason, priority, pull, parent } = row;
  return {
    ...{ id, stream, repo, kind, number, stage, outcome, agent, turn, waitReason, priority, pull, parent },
    isWriting: row.isWriting,
    agentLimit: row.agentLimit,
    maxWaiting: row.maxWaiting,
    ...row.cycle,
    search: searchable(row.title),
    watches: row.watches.filter(Number.isSafeInteger),
    startedAt: row.startedAt,
    updatedAt: row.updatedAt,
    data: JSON.stringify(row),
  };
}

export function stepColumns(stream: string, row: StepRow): Prisma.StepCreateManyInput {
  const { id, repo, transition, risk, status, plannedAt } = row;
  const search = searchable(`${transition} ${row.step.plan.summary}`.slice(0, INDEXED_CHARACTERS));
  return { id, stream, repo, transition, risk, status, search, plannedAt, data: JSON.stringify(row) };
}

export function runColumns(stream: string, row: RunRow): Prisma.RunCreateManyInput {
  const { id, startedAt, endedAt, usd, tokens } = row;
  return {
    id: storable(id),
    stream,
    runner: storable(row.runner),
    startedAt,
    endedAt,
    usd: usd || 0,
    tokens: tokens || 0,
    data: JSON.stringify(row),
  };
}

export function diffColumns(stream: string, row: DiffRow): Prisma.DiffCreateManyInput {
  const { id, step, field, weight, at } = row;
  return { id: storable(id), stream, step, field: storable(field), weight, at, data: JSON.stringify(row) };
}

export function entryColumns(
  stream: string,
  row: InboxRow,
  isOpen: boolean,
): Prisma.InboxEntryCreateManyInput {
  return { id: storable(row.id), stream, isOpen, since: row.since, data: JSON.stringify(row) };
}

export function repoColumns(stream: string, row: RepoRow): Prisma.RepoCreateManyInput {
  return { id: row.name, stream, data: JSON.stringify(row) };
}
