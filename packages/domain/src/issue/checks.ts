import {
  awaitChecks,
  describeFailure,
  failsOnBase,
  reportedChecks,
  rerunDraft,
  waitForBase,
} from "../merging/checks";
import { record, type Decision } from "../plan/plan";
import type { Finding } from "../risk/risk";
import type { Check } from "../snapshot/repository";
import { sendBack, type Landed } from "./landed";
import { updateBranch } from "./merge";
import { issueStep } from "./step";
import type { Feedback } from "./work";

/** What to do about the head's checks; or, if they let a merge be offered, what its approver should know of them. */
export function judgeChecks(input: Landed): Decision | Finding {
  const { head, hasHadChecks } = input.state.work;
  if (!hasHadChecks && reportedChecks(input.pull).length > 0) return record({ type: "checks.appeared" });
  const checks = awaitChecks(input, { since: head?.since ?? input.now, hasHadChecks });
  return Array.isArray(checks) ? planRedChecks(input, checks) : checks;
}

/** Neither a flake nor a broken default branch is the agent's fault, so those are ruled out first. */
function planRedChecks(input: Landed, failed: Check[]): Decision {
  const { pull, snapshot, state } = input;
  const { rerunHead, wasBaseRed } = state.work;
  const isBaseRed = failsOnBase(failed, snapshot.repository.baseChecks, wasBaseRed);
  // A job that is run again tests the same commits, so it would never see the default branch's fix.
  if (wasBaseRed && !isBaseRed && input.comparison.behind > 0) return updateBranch(input, false);
  const rerun = rerunDraft(failed);
  if (rerun && (rerunHead !== pull.headSha || (wasBaseRed && !isBaseRed))) {
    return issueStep(input, { ...rerun, facts: [{ type: "checks.rerun", head: pull.headSha }] });
  }
  if (isBaseRed) return wasBaseRed ? waitForBase(input, failed) : record({ type: "checks.baseRed" });
  return sendBack(
    input,
    failed.map((check): Feedback => ({
      kind: "checks",
      about: "a failed check",
      text: describeFailure(check, snapshot.logs),
    })),
  );
}
