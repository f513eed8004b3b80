import { runItemLoop } from "@checkweigh/engine/workflow";
import { condition, continueAsNew, setCurrentDetails, workflowInfo } from "@temporalio/workflow";
import { activities } from "./activities";
import { startRuns } from "./runs";
import { listenForWakeUps, waitForWakeUp } from "./wake";

const MAX_HISTORY = 1000;

/** One for each active item: the engine's item loop, on Temporal's activities and timers. */
export async function itemWorkflow(item: string): Promise<void> {
  const wakeUp = listenForWakeUps();
  const end = await runItemLoop({
    wakeUp,
    plan: () => activities("Observe and plan").plan(item),
    execute: ({ step, summary }) => activities(summary).execute(item, step),
    verify: ({ step, summary }) => activities(summary).verify(item, step),
    startRuns: (step) => startRuns(item, step),
    shouldInterrupt: ({ step }) => activities("Look again during the run").shouldInterrupt(item, step),
    until: (isMet) => condition(isMet),
    within: (ms, isMet) => condition(isMet, ms),
    async waitForWakeUp(ms, summary) {
      setCurrentDetails(`Waiting: ${summary}`);
      await waitForWakeUp(wakeUp, ms, summary);
      setCurrentDetails("");
    },
    shouldRestart: () => workflowInfo().historyLength > MAX_HISTORY,
  });
  if (end === "restart") await continueAsNew<typeof itemWorkflow>(item);
}
