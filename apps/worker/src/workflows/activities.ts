import { ActivityCancellationType, proxyActivities, type ActivityOptions } from "@temporalio/workflow";
import type { Activities } from "../activities";
import { runQueue } from "./names";

/** A silent worker is noticed after this long. One that is only slow is fenced off or rejoined, so no harm comes of it. */
const HEARTBEAT = "10s";
/** How long a silent worker then has to show that it still has its run. */
export const REJOIN_MS = 10_000;

/** One attempt: whether there is another run is for the planner to say. The launcher enforces the real time limit. */
const FOLLOWS_A_RUN: ActivityOptions = {
  startToCloseTimeout: "7d",
  heartbeatTimeout: HEARTBEAT,
  retry: { maximumAttempts: 1 },
  cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
};

export function activities(summary: string): Omit<Activities, "run" | "rejoin"> {
  return proxyActivities<Activities>({
    summary,
    startToCloseTimeout: "30m",
    heartbeatTimeout: HEARTBEAT,
    retry: { initialInterval: "500ms", maximumInterval: "15s" },
  });
}

export function runActivity(runner: string, summary: string): Activities["run"] {
  return proxyActivities<Activities>({
    ...FOLLOWS_A_RUN,
    summary,
    taskQueue: runQueue(runner),
    // It waits in line while every worker is at the runner's concurrency.
    scheduleToStartTimeout: "4h",
  }).run;
}

export function rejoinActivity(taskQueue: string, summary: string): Activities["rejoin"] {
  return proxyActivities<Activities>({
    ...FOLLOWS_A_RUN,
    summary,
    taskQueue,
    scheduleToStartTimeout: REJOIN_MS,
  }).rejoin;
}
