import type { Check } from "@checkweigh/domain";
import type { GraphClient } from "../graphql/client";
import type { CheckRunNode, RollupNode, StatusNode } from "../graphql/nodes";
import * as select from "../graphql/selections";

const RUN_ENDS: Record<string, Check["status"]> = {
  SUCCESS: "passed",
  NEUTRAL: "passed",
  SKIPPED: "skipped",
};
const STATUS_STATES: Record<string, Check["status"]> = {
  SUCCESS: "passed",
  PENDING: "pending",
  EXPECTED: "pending",
};

export async function readChecks(graph: GraphClient, rollup: RollupNode): Promise<Check[]> {
  return rollup ? latestChecks(await graph.all(rollup.id, select.checks, rollup.contexts)) : [];
}

/** Jobs of one name in two workflows, or for two events, are two checks: neither may hide the other's failure. */
export function latestChecks(nodes: (CheckRunNode | StatusNode)[]): Check[] {
  const latest = new Map<string, { order: number; node: CheckRunNode | StatusNode }>();
  for (const node of nodes) {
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

function keyOfRun({ name, checkSuite: { workflowRun } }: CheckRunNode): string {
  return `run ${workflowRun?.event} ${workflowRun?.workflow.name}\n${name}`;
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
    status: run.status === "COMPLETED" ? (RUN_ENDS[run.conclusion ?? ""] ?? "failed") : "pending",
    startedAt: run.startedAt,
    url: run.detailsUrl,
    summary: [run.title, run.summary].filter(Boolean).join("\n"),
    // An Actions job has its check run's id.
    actions: runId && run.databaseId ? { runId: String(runId), jobId: String(run.databaseId) } : null,
  };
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
