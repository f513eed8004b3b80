import {
  fieldOf,
  type DiffRow,
  type InboxRow,
  type ItemRow,
  type RepoRow,
  type RunRow,
  type StepRow,
} from "@checkweigh/domain";
import { searchable, storable } from "../database/columns";
import type { Prisma } from "../generated/client";

/** An index entry holds 2,700 bytes at most. */
const INDEXED_CHARACTERS = 500;

export function itemColumns(stream: string, row: ItemRow): Prisma.ItemCreateManyInput {
  const { id, repo, kind, number, stage, outcome, agent, turn, waitReason, priority, pull, parent } = row;
  return {
    ...{ id, stream, repo, kind, number, stage, outcome, agent, turn, waitReason, priority, pull, parent },
    standing: row.standing,
    isWriting: row.isWriting,
    agentLimit: row.agentLimit,
    maxWaiting: row.maxWaiting,
    ...row.cycle,
    offers: row.offers?.length ? JSON.stringify(row.offers) : null,
    search: searchable(row.title),
    watches: row.watches.filter(Number.isSafeInteger),
    startedAt: row.startedAt,
    updatedAt: row.updatedAt,
    data: JSON.stringify(row),
  };
}

export function stepColumns(stream: string, row: StepRow): Prisma.StepCreateManyInput {
  const { id, repo, transition, risk, status, plannedAt } = row;
  const { plan, verdict, heldOver = [] } = row.step;
  const differing = new Set([...heldOver, ...(verdict?.diffs ?? []).map(({ path }) => path)].map(fieldOf));
  const fields = [...differing].join(" ").slice(0, INDEXED_CHARACTERS / 2);
  const search = searchable(`${transition} ${fields} ${plan.summary}`.slice(0, INDEXED_CHARACTERS));
  return {
    ...{ id, stream, repo, transition, risk, status, search, plannedAt },
    hash: plan.hash,
    data: JSON.stringify(row),
  };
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
