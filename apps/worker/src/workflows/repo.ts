import { runRepoLoop } from "@checkweigh/engine/workflow";
import { continueAsNew, sleep, workflowInfo } from "@temporalio/workflow";
import { activities } from "./activities";
import { listenForWakeUps, waitForWakeUp } from "./wake";

const MAX_HISTORY = 1000;

/** One for each repository: the engine's polling loop, on Temporal's activities and timers. */
export async function repoWorkflow(repo: string): Promise<never> {
  const wakeUp = listenForWakeUps();
  await runRepoLoop({
    wakeUp,
    sweep: () => activities("Poll for changes").sweep(repo),
    sleep,
    waitForWakeUp: (ms, summary) => waitForWakeUp(wakeUp, ms, summary),
    shouldRestart: () => workflowInfo().historyLength >= MAX_HISTORY,
  });
  return continueAsNew<typeof repoWorkflow>(repo);
}
