import type { Next } from "@checkweigh/engine";
import { continueAsNew, setCurrentDetails, workflowInfo } from "@temporalio/workflow";
import { activities } from "./activities";
import { runAgents } from "./runs";
import { Bell } from "./wake";

const MAX_HISTORY = 1000;

/** One for each active item. It holds no rule and no state: each activity says what comes next. */
export async function itemWorkflow(item: string): Promise<void> {
  const bell = new Bell();
  let next: Next = { do: "plan" };
  let followsVerify = false;

  for (;;) {
    switch (next.do) {
      case "plan":
        if (workflowInfo().historyLength > MAX_HISTORY) return continueAsNew<typeof itemWorkflow>(item);
        // A plan made from verification's reading has not seen what rang since, so that ring stands.
        if (!followsVerify) bell.hasRung = false;
        next = await activities("Observe and plan").plan(item, followsVerify);
        followsVerify = false;
        break;
      case "execute":
        next = await activities(next.summary).execute(item, next.step);
        break;
      case "run":
        await runAgents(item, next, bell);
        next = await activities(next.summary).verify(item, next.step);
        followsVerify = next.do === "plan";
        // Whatever a lost run left undone is recorded by `execute`; it is never simply started again.
        if (next.do === "run") next = { do: "execute", step: next.step, summary: next.summary };
        break;
      case "verify":
        bell.hasRung = false;
        next = await activities(next.summary).verify(item, next.step);
        followsVerify = next.do === "plan";
        break;
      case "wait":
        setCurrentDetails(`Waiting: ${next.summary}`);
        await bell.wait(next.ms, next.summary);
        setCurrentDetails("");
        next = { do: "plan" };
        break;
      case "done":
        if (!bell.hasRung) return;
        next = { do: "plan" };
    }
  }
}
