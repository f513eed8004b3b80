import { reportedChecks } from "../../../delivery/check-tally";
import { awaitChecks } from "../../../delivery/checks";
import { describeFailure, failsOnBase, rerunDraft, waitForBase } from "../../../delivery/red-checks";
import { record, type Decision } from "../../../item/plan/plan";
import type { Finding } from "../../../rules/risk/risk";
import type { Check } from "../../../words/snapshot/repository";
import { sendBack, type Landed } from "./landed";
import { updateBranch } from "./merge";
import { issueStep } from "../step";
import type { Feedback } from "../work";

/** What to do about the head's checks; or, if they let a merge be offered, what its approver should know of them. */
export function judgeChecks(input: Landed): Decision | Finding {
  const { pull, comparison, state, now } = input;
  const { head, hasHadChecks, checksGap } = state.work;
  if (!hasHadChecks && reportedChecks(pull).length > 0) return record({ type: "checks.appeared" });
  const verdict = awaitChecks(input, {
    since: head?.since ?? now,
    hasHadChecks,
    files: comparison.diff.files,
    owed: [],
  });
  if (verdict.kind === "awaited") return verdict.decision;
  if (verdict.kind === "red") return planRedChecks(input, verdict.failed);

  // A train reads its members' streams, not their pull requests.
  const { finding, missing } = verdict;
  const gap = finding.risk === "safe" ? null : { missing, message: finding.message };
  const isNews = input.policy.delivery === "train" && gap?.message !== checksGap?.message;
  return isNews ? record({ type: "checks.judged", gap }) : finding;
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
