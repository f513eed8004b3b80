import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import type { Client } from "@temporalio/client";
import { withTemporal } from "../release/folder/work";
import { pidOf, STORMY_SHARE } from "./blows";
import type { Soak } from "./soak";

export interface Reading {
  issues: number;
  /** Of the worker and the web app. */
  memoryMb: number;
  /** Of the worktrees and scratch. Mirrors and the database grow with the work that they keep. */
  worktreesMb: number;
  dataFolderMb: number;
  /** The events of the longest history among the running workflows. */
  longestHistory: number;
  workflows: number;
}

function sizeMb(folder: string, ...options: string[]): number {
  // `du` fails when a file goes while it counts, and still prints the total.
  return Math.round(
    parseInt(spawnSync("du", ["-sk", ...options, folder], { encoding: "utf8" }).stdout, 10) / 1024,
  );
}

export async function readGauges({ stack, finished }: Soak): Promise<Reading> {
  const pids = [pidOf(stack, "worker"), pidOf(stack, "web")].join(",");
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", pids], { encoding: "utf8" }).split("\n");
  const lengths = await withTemporal(stack, historyLengths);
  return {
    issues: finished,
    memoryMb: Math.round(sizes.reduce((sum, kb) => sum + Number(kb), 0) / 1024),
    worktreesMb: sizeMb(join(stack.dataDir, "workspace"), "--exclude=mirror.git"),
    dataFolderMb: sizeMb(stack.dataDir),
    longestHistory: Math.max(0, ...lengths),
    workflows: lengths.length,
  };
}

async function historyLengths({ workflow }: Client): Promise<number[]> {
  const lengths = [];
  for await (const { workflowId } of workflow.list({ query: 'ExecutionStatus = "Running"' }))
    lengths.push((await workflow.getHandle(workflowId).describe()).historyLength);
  return lengths;
}

/** How much a gauge may gain, as a share and outright, between the end of the blows and the end of the soak. */
const LEEWAY = { memoryMb: [0.15, 0], worktreesMb: [0.5, 50], workflows: [0.5, 10] } as const;
const MAX_HISTORY = 2000;

/** What did not stay flat. Memory is judged only if a hundred issues were left to show a trend. */
export function growthIn(readings: Reading[], issues: number): string[] {
  const calm = readings.filter((reading) => reading.issues > issues * STORMY_SHARE + 100);
  const [first, last] = [calm[0], calm.at(-1)];
  const grown = Object.entries(LEEWAY).flatMap(([name, [share, outright]]) => {
    const [from = 0, to = 0] = [first, last].map((reading) => reading?.[name as keyof Reading]);
    return to > from * (1 + share) + outright ? `${name} grew from ${from} to ${to}` : [];
  });
  const longest = Math.max(...readings.map(({ longestHistory }) => longestHistory));
  return [...grown, ...(longest > MAX_HISTORY ? [`a workflow's history reached ${longest} events`] : [])];
}
