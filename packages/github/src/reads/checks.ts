import type { Check, CheckSigns } from "@checkweigh/domain";
import type { GraphClient } from "../graphql/client";
import type { CheckRunNode, HeadNode, RollupNode, StatusNode, SuiteNode } from "../graphql/nodes";
import * as select from "../graphql/selections";

const RUN_ENDS: Record<string, Check["status"]> = {
  SUCCESS: "passed",
  NEUTRAL: "neutral",
  SKIPPED: "skipped",
  CANCELLED: "cancelled",
};
const STATUS_STATES: Record<string, Check["status"]> = {
  SUCCESS: "passed",
  PENDING: "pending",
  EXPECTED: "pending",
};

const HARMLESS_ENDS = ["SUCCESS", "NEUTRAL", "SKIPPED"];

export interface HeadChecks extends Pick<CheckSigns, "emptyRuns" | "lastEndedAt"> {
  checks: Check[];
}

export async function readHeadChecks(graph: GraphClient, head: HeadNode | undefined): Promise<HeadChecks> {
  const [nodes, suites] = await Promise.all([
    readRollup(graph, head?.statusCheckRollup ?? null),
    head?.checkSuites ? graph.all(head.id, select.suites, head.checkSuites) : [],
  ]);
  return headChecks(nodes, suites);
}

/** A branch made at the default branch's head is checked on that same commit. Its results must not replace the head's own. */
export async function readBaseChecks(
  graph: GraphClient,
  rollup: RollupNode,
  branch: string,
): Promise<Check[]> {
  const nodes = await readRollup(graph, rollup);
  const isOwn = (run: CheckRunNode): boolean => run.checkSuite.branch?.name === branch;
  const own = new Set(
    nodes.flatMap((node) => (node.__typename === "CheckRun" && isOwn(node) ? node.name : [])),
  );
  return latestChecks(
    nodes.filter((node) => node.__typename !== "CheckRun" || isOwn(node) || !own.has(node.name)),
  );
}

async function readRollup(graph: GraphClient, rollup: RollupNode): Promise<(CheckRunNode | StatusNode)[]> {
  return rollup ? graph.all(rollup.id, select.checks, rollup.contexts) : [];
}

/**
 * A workflow run that has no job adds nothing to the rollup, and shows only as a suite. Other apps' suites say nothing:
 * every app that may write checks gets one, which stays queued if the app has nothing to run.
 */
export function headChecks(nodes: (CheckRunNode | StatusNode)[], suites: SuiteNode[]): HeadChecks {
  const withJobs = new Set(
    nodes.flatMap((node) => (node.__typename === "CheckRun" ? node.checkSuite.id : [])),
  );
  // A credential that may not read Actions sees the suite without its run.
  const runs = suites.filter(({ workflowRun, app }) => workflowRun || app?.slug === "github-actions");
  const jobless = runs.filter(({ id }) => !withJobs.has(id));
  const empty = jobless.filter(
    ({ status, conclusion }) => status === "COMPLETED" && !HARMLESS_ENDS.includes(conclusion ?? ""),
  );
  // A run that was cancelled in favour of another of its workflow is not missed.
  const replaced = new Set(runs.filter((run) => !empty.includes(run)).map(workflowName));
  const ends = nodes.flatMap((node) =>
    node.__typename === "CheckRun" ? (node.completedAt ?? []) : node.createdAt,
  );
  return {
    checks: [
      ...latestChecks(nodes),
      ...jobless.filter(({ status }) => status !== "COMPLETED").map(ofQueuedRun),
    ],
    emptyRuns: empty.map(workflowName).filter((name) => !replaced.has(name)),
    lastEndedAt: ends.sort().at(-1) ?? null,
  };
}

function workflowName({ workflowRun }: SuiteNode): string {
  return workflowRun?.workflow.name ?? "GitHub Actions";
}

function ofQueuedRun(suite: SuiteNode): Check {
  const { id, createdAt } = suite;
  return {
    id,
    name: workflowName(suite),
    status: "queued",
    startedAt: createdAt,
    url: null,
    summary: "",
    actions: null,
  };
}

/** Jobs of one name in two workflows or apps, or for two events, are two checks: neither may hide the other's failure. */
export function latestChecks(nodes: (CheckRunNode | StatusNode)[]): Check[] {
  const latest = new Map<string, { order: number; node: CheckRunNode | StatusNode }>();
  for (const node of withoutCancelledTwins(nodes)) {
    const [key, order] =
      node.__typename === "CheckRun"
        ? [keyOfRun(node), node.databaseId ?? 0]
        : [`status ${node.context}`, Date.parse(node.createdAt)];
    if (order >= (latest.get(key)?.order ?? 0)) latest.set(key, { order, node });
  }
  const kept = [...latest.values()].map(({ node }) => node);
  return [
    ...kept.map((node) => (node.__typename === "CheckRun" ? ofRun(node) : ofStatus(node))),
    ...betweenJobs(kept.filter((node) => node.__typename === "CheckRun")),
  ];
}

/** Two runs of a workflow that share a concurrency group leave one of them cancelled, with nothing wrong. */
function withoutCancelledTwins(nodes: (CheckRunNode | StatusNode)[]): (CheckRunNode | StatusNode)[] {
  const runs = nodes.filter((node) => node.__typename === "CheckRun");
  const isTwin = ({ name, checkSuite: { workflowRun } }: CheckRunNode): boolean =>
    runs.some(
      ({ checkSuite: { workflowRun: other }, ...run }) =>
        run.name === name &&
        run.conclusion !== "CANCELLED" &&
        run.conclusion !== "SKIPPED" &&
        other?.workflow.name === workflowRun?.workflow.name &&
        other?.databaseId !== workflowRun?.databaseId,
    );
  return nodes.filter(
    (node) => node.__typename !== "CheckRun" || node.conclusion !== "CANCELLED" || !isTwin(node),
  );
}

function keyOfRun({ name, checkSuite: { app, workflowRun } }: CheckRunNode): string {
  return `run ${app?.slug} ${workflowRun?.event} ${workflowRun?.workflow.name}\n${name}`;
}

/** A job that needs others has no check until they end. In that gap its workflow stands in for it, as pending. */
function betweenJobs(runs: CheckRunNode[]): Check[] {
  const covered = new Set(
    runs
      .filter(({ status }) => status !== "COMPLETED")
      .map(({ checkSuite }) => checkSuite.workflowRun?.databaseId),
  );
  return runs.flatMap((run): Check[] => {
    const { status, workflowRun } = run.checkSuite;
    if (!workflowRun || status === "COMPLETED" || covered.has(workflowRun.databaseId)) return [];
    covered.add(workflowRun.databaseId);
    return [
      {
        ...ofRun(run),
        id: `${run.id}-next`,
        name: workflowRun.workflow.name,
        status: "pending",
        summary: "",
      },
    ];
  });
}

function ofRun(run: CheckRunNode): Check {
  const runId = run.checkSuite.workflowRun?.databaseId;
  return {
    id: run.id,
    name: run.name,
    status: statusOf(run),
    startedAt: run.startedAt,
    url: run.detailsUrl,
    summary: [run.title, run.summary].filter(Boolean).join("\n"),
    // An Actions job has its check run's id.
    actions: runId && run.databaseId ? { runId: String(runId), jobId: String(run.databaseId) } : null,
  };
}

function statusOf({ status, conclusion, checkSuite }: CheckRunNode): Check["status"] {
  if (status !== "COMPLETED") return status === "IN_PROGRESS" ? "pending" : "queued";
  // A job with `continue-on-error` reports its failure, while its workflow succeeds.
  const isAllowedToFail = checkSuite.workflowRun !== null && checkSuite.conclusion === "SUCCESS";
  return RUN_ENDS[conclusion ?? ""] ?? (isAllowedToFail ? "neutral" : "failed");
}

function ofStatus(status: StatusNode): Check {
  return {
    id: status.id,
    name: status.context,
    status: STATUS_STATES[status.state] ?? "failed",
    startedAt: status.createdAt,
    url: status.targetUrl,
    summary: status.description ?? "",
    actions: null,
  };
}
