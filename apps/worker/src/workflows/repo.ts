import { continueAsNew, sleep, workflowInfo } from "@temporalio/workflow";
import { activities } from "./activities";
import { Bell } from "./wake";

const MAX_HISTORY = 1000;
/** A busy default branch rings often. */
const MIN_GAP_MS = 500;

/** One for each repository: it polls, so that no public address is needed and a lost webhook only costs time. */
export async function repoWorkflow(repo: string): Promise<never> {
  const bell = new Bell();
  while (workflowInfo().historyLength < MAX_HISTORY) {
    bell.hasRung = false;
    const waitMs = await activities("Poll GitHub").sweep(repo);
    await bell.wait(waitMs, "Until the next poll");
    if (bell.hasRung) await sleep(MIN_GAP_MS);
  }
  return continueAsNew<typeof repoWorkflow>(repo);
}
