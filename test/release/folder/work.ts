import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client, Connection } from "@temporalio/client";
import type { Json, Stack } from "../../e2e/stack";

export const SHOP = "demo/shop";
/** Delivers by train. */
export const DEPOT = "demo/depot";
/** Has a merge queue, and requires the status `GATE`, which only a person reports. */
export const YARD = "demo/yard";
export const GATE = "gate";

/** Each is the title of one issue or discussion in the recording. */
export const TITLES = {
  held: "Held after a divergence",
  merged: "Merged already",
  abandoned: "Abandoned already",
  offered: "A merge that awaits approval",
  rejected: "A merge rejected with no reason",
  critical: "A Critical push that awaits approval",
  proposed: "A proposal that awaits approval",
  phased: "Split into phases",
  asking: "An unanswered question",
  stuck: "Stuck after three failures",
  stopped: "Stopped by a person",
  answered: "A discussion that is answered",
  researching: "A discussion under research",
  triaging: "In the middle of triage",
  running: "In the middle of a run",
  failing: "Unpushed work whose tests fail",
  byHand: "In the lane of a person",
  queued: "Queued for an agent",
  aboard: "First aboard the train",
  alsoAboard: "Second aboard the train",
  leftBehind: "Waiting for the next train",
  enqueued: "In the merge queue",
  checking: "Waiting for checks",
} as const;

/** What the release said of its data folder, just before it was stopped. */
export interface Work {
  at: string;
  items: { id: string; repo: string; issue: number; title: string; state: string; outcome: string | null }[];
  inbox: { id: string; kind: string; title: string; risk: string | null }[];
  /** Of the last event in the log. */
  cursor: number;
  /** For each repository: its policy, how many steps it stored, and those that this policy would not have planned. */
  replays: Record<string, { policy: string; steps: number; changed: string[] }>;
  workflows: { workflowId: string; runId: string }[];
}

/** The same stack, with the helpers that take one turned to another of its repositories. */
export function inRepo(stack: Stack, repo: string): Stack {
  return { ...stack, repo, cloneUrl: stack.cloneUrl.replace(stack.repo, repo) };
}

export async function reportGate(stack: Stack, sha: string, state: "pending" | "success"): Promise<void> {
  await stack.github("POST", `/repos/${YARD}/statuses/${sha}`, { context: GATE, state });
}

export async function graphql(stack: Stack, query: string, variables: object = {}): Promise<Json> {
  const { data, errors } = await stack.github("POST", "/../graphql", { query, variables });
  if (errors) throw new Error(`The simulator refused a query: ${JSON.stringify(errors)}`);
  return data;
}

export async function withTemporal<T>(stack: Stack, work: (client: Client) => Promise<T>): Promise<T> {
  const port = readFileSync(join(stack.dataDir, "ports/temporal"), "utf8");
  const connection = await Connection.connect({ address: `127.0.0.1:${port}` });
  return work(new Client({ connection })).finally(() => connection.close());
}
