import { ActivityCancellationType, proxyActivities } from "@temporalio/workflow";
import type { Activities } from "../activities";
import { runQueue } from "./names";

/** A dead worker is noticed after this long. One that is only slow is fenced off, so no harm comes of it. */
const HEARTBEAT = "10s";

export function activities(summary: string): Omit<Activities, "run"> {
  return proxyActivities<Activities>({
    summary,
    startToCloseTimeout: "30m",
    heartbeatTimeout: HEARTBEAT,
    retry: { initialInterval: "500ms", maximumInterval: "15s" },
  });
}

/** One attempt: whether there is another is for the planner to say. The launcher enforces the real time limit. */
export function runActivity(runner: string, summary: string): Activities["run"] {
  return proxyActivities<Activities>({
    summary,
    taskQueue: runQueue(runner),
    // It waits in line while every worker is at the runner's concurrency.
    scheduleToStartTimeout: "4h",
    startToCloseTimeout: "7d",
    heartbeatTimeout: "20s",
    retry: { maximumAttempts: 1 },
    cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
  }).run;
}
