import { setTimeout as pause } from "node:timers/promises";
import {
  carrying,
  isAlive,
  listProcesses,
  startedBefore,
  type ProcessIdentity,
  type ProcessRow,
} from "./process-table";

/** Holds a launch's random id, so that a child which left its process group can still be told as ours. */
export const MARK_VARIABLE = "CHECKWEIGH_LAUNCH";

export interface ProcessTree {
  mark: string;
  /** The first process, which leads a session of its own. */
  leader: ProcessIdentity | null;
}

const MOST_ROUNDS = 200;

/** Kills the tree and waits until it is gone. Goes round again because a process may fork meanwhile. */
export async function endTree(tree: ProcessTree): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const members = await membersOf(tree);
    if (members.length === 0) return;
    for (const member of members) if (await isAlive(member)) kill(member.pid);
    await pause(Math.min(2 + round * 5, 50));
  }
}

async function membersOf({ mark, leader }: ProcessTree): Promise<ProcessRow[]> {
  // Reading environments is costly, and a process that is older than the leader cannot descend from it.
  const rows = (await listProcesses()).filter((row) => !leader || !startedBefore(row, leader));
  const members = new Set([
    ...rows.filter(({ pid, started }) => pid === leader?.pid && started === leader.started),
    ...(await carrying(`${MARK_VARIABLE}=${mark}`, rows)),
  ]);
  // A group cannot span sessions, so whoever shares one with a member descends from the leader too.
  for (const member of members) {
    for (const row of rows) if (row.parent === member.pid || row.group === member.group) members.add(row);
  }
  return [...members];
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}
