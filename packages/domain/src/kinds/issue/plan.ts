import { grantOf } from "../../delivery/state";
import { isHandled, markHandled, recordId } from "../../item/handled";
import { isActive } from "../../item/life";
import { DONE, record, stuck } from "../../item/plan/plan";
import { tidyComments } from "../../item/plan/tidy";
import { waitForGitHub, waitWhileParked } from "../../item/plan/waits";
import { BodyTooComplex } from "../../words/text/complexity";
import { sameName } from "../../words/text/names";
import { planAssign } from "./attempt/assign";
import { planByHand } from "./attempt/by-hand";
import { noticeDeletedBranch, noticeLostPushes, planTellDrop, recordDrop } from "./attempt/drops";
import { recoverBranch } from "./attempt/preflight";
import { planTestsLine } from "./attempt/pull-tests";
import { planQuestion } from "./attempt/question";
import { planWorking } from "./attempt/working";
import { finishClosed, finishMerged } from "./finish";
import { acknowledgeFirst } from "./intake/acknowledge";
import { planPhases, tidyPhases } from "./intake/phases";
import { planProposing } from "./intake/proposing";
import { planStart, readyEntry } from "./intake/start";
import { pinnedOf } from "./intake/state";
import { planTriage, waitForBlockers } from "./intake/triage";
import { planTellEdit } from "./intake/untaken-edits";
import { leaveDroppedSeat, planArrival } from "./landed/aboard";
import { planLanded } from "./landed/landed";
import { planLeftInQueue, planQueued, watchForLateQueueing } from "./landed/merge-queue";
import { planLeftBranch } from "./left-branch";
import { planReverted, planTellRevert } from "./reverted";
import { checkRouting } from "./routing";
import { planSlash } from "./slash";
import { baseOf, isAdopted, isOffLimits, pullOf, threadComments, type IssueInput } from "./snapshot";
import { issueStep, move } from "./step";
import type { IssueDecision } from "./terms";
import { unbornBranch } from "./work";

export function planIssue(input: IssueInput): IssueDecision {
  try {
    return recordDrop(input) ?? planInOrder(input);
  } catch (error) {
    if (error instanceof BodyTooComplex)
      return stuck("parked", `The issue's body cannot be read. ${error.message}`);
    throw error;
  }
}

/** What people did comes first, then the issue's stage. */
function planInOrder(input: IssueInput): IssueDecision {
  const { snapshot, state, policy } = input;
  const pull = pullOf(input);
  const isReserved = isOffLimits(input);

  if (!isActive(state)) {
    const decision = planLeftInQueue(input) ?? (isReserved ? DONE : planIdle(input));
    return decision.kind === "done" ? watchForLateQueueing(input) : decision;
  }
  if (pull?.isQueued && pull.state === "open" && (grantOf(state.work.delivery) || !isReserved))
    return planQueued(input, pull);
  if (isReserved) return record({ type: "item.finished", outcome: "abandoned", notice: null });
  if (pull?.state === "merged") return finishMerged(input, pull);
  const arrival = planArrival(input);
  if (arrival) return arrival;
  if (isAdopted(snapshot) && pull?.state === "closed")
    return finishClosed(input, `#${pull.number} was closed`);
  if (snapshot.issue.state === "closed")
    return tidyPhases(input) ?? finishClosed(input, "the issue was closed");
  if (pull?.state === "closed") {
    const notice = snapshot.branch
      ? null
      : `The branch of #${pull.number} was deleted, which closed it. /lfg starts the issue again.`;
    return finishClosed(input, `#${pull.number} was closed`, notice);
  }
  if (wasWithdrawn(input)) return finishClosed(input, `${policy.labels.ready} was removed`);

  return (
    planTidy(input) ??
    planSlash(input) ??
    planTellEdit(input) ??
    takeRelabel(input) ??
    (state.life.status === "parked" ? (leaveDroppedSeat(input) ?? waitWhileParked(state.life)) : null) ??
    takeRejection(input) ??
    planTellRevert(input) ??
    planTellDrop(input) ??
    checkRouting(input) ??
    planStage(input)
  );
}

function planIdle(input: IssueInput): IssueDecision {
  return (
    planTellRevert(input) ??
    planReverted(input) ??
    noticeDeletedBranch(input) ??
    planTellDrop(input) ??
    planTidy(input) ??
    planSlash(input) ??
    planLeftBranch(input) ??
    planStart(input)
  );
}

function planStage(input: IssueInput): IssueDecision {
  const { stage } = input.state;
  // A person who takes an issue needs no agent to size it up.
  if (input.state.work.attempt.lane && (stage === "triage" || stage === "proposing"))
    return move(input, "ready");
  const { question } = input.state.work.attempt;
  if (question?.isEarly) return planQuestion(input, question);
  switch (stage) {
    case "triage":
      return waitForBlockers(input) ?? acknowledgeFirst(input, planTriage(input));
    case "proposing":
      return waitForBlockers(input) ?? acknowledgeFirst(input, planProposing(input));
    case "phases":
      return planPhases(input);
    case "ready":
      return waitForBlockers(input) ?? planAssign(input);
    case "assigned":
    case "working":
      return planOnBranch(input, false);
    case "landed":
    case "bundled":
      return planOnBranch(input, true);
    default:
      return DONE;
  }
}

function planOnBranch(input: IssueInput, isLanded: boolean): IssueDecision {
  const { comparison, baseHistory } = input.snapshot;
  const { work } = input.state;
  const base = baseOf(input.snapshot);
  const branch = input.snapshot.branch ?? unbornBranch(work, base.sha);
  const pull = pullOf(input);
  if (!branch && isAdopted(input.snapshot))
    return waitForGitHub(input, "The forge does not show its branch.");
  if (!branch) return recoverBranch(input, work.attempt.branch ?? "");
  if (pull && pull.number !== work.delivery.pull)
    return record({ type: "branch.adopted", name: branch.name, pull: pull.number });
  if (input.snapshot.branch && work.attempt.head?.sha !== branch.head.sha)
    return record({ type: "branch.headSeen", sha: branch.head.sha });
  if (baseHistory.kind === "replaced") {
    return stuck(
      "rules",
      `${base.name} was replaced by a history that has nothing in common with ${branch.name}. Say /reset on the issue to start again from it, or abandon the issue.`,
    );
  }
  if (!comparison) return waitForGitHub(input, "The branch has yet to be compared with its base.");
  if (!work.attempt.baseCommits.includes(comparison.mergeBase))
    return record({ type: "branch.baseSeen", sha: comparison.mergeBase });
  const correction = noticeLostPushes({ ...input, branch, comparison }) ?? planTestsLine(input, branch);
  if (correction) return correction;
  if (work.attempt.lane) return planByHand({ ...input, branch, comparison }, work.attempt.lane);
  if (!isLanded) return planWorking({ ...input, branch, comparison });
  return pull
    ? planLanded({ ...input, branch, comparison, pull })
    : waitForGitHub(input, `The forge does not show the pull request of ${branch.name}.`);
}

/** Taking the label off again calls off an issue on which no work has begun. */
function wasWithdrawn(input: IssueInput): boolean {
  const { state, snapshot, policy } = input;
  if (state.work.attempt.branch || state.work.intake.phases || state.work.attempt.iteration > 0) return false;
  const changes = snapshot.issue.timeline.filter(({ subject }) =>
    sameName(subject ?? "", policy.labels.ready),
  );
  const startedByLabel = changes.some(
    (change) => isHandled(state, recordId(change)) && change.at === pinnedOf(state.work.intake)?.at,
  );
  return startedByLabel && changes.at(-1)?.kind === "unlabeled";
}

/** A ready label added while the issue is in progress must not start it again once it is over. */
function takeRelabel(input: IssueInput): IssueDecision | null {
  const entry = readyEntry(input);
  return entry && !isHandled(input.state, recordId(entry)) ? record(markHandled(recordId(entry))) : null;
}

/** A rejection with a reason goes back to an agent. One without parks the item, which the loop does itself. */
function takeRejection(input: IssueInput): IssueDecision | null {
  const { rejections, work } = input.state;
  const rejection = rejections.findLast(({ stands, isOfWork, reason }) => stands && isOfWork && reason);
  if (!rejection?.reason || !work.attempt.branch) return null;
  const feedback = {
    kind: "person",
    about: `${rejection.by} rejected “${rejection.summary}”`,
    text: rejection.reason,
  } as const;
  return move(input, "ready", { type: "item.retried" }, { type: "issue.returned", feedback: [feedback] });
}

function planTidy(input: IssueInput): IssueDecision | null {
  if (!input.state.token) return null;
  const { issue, pull } = input.snapshot;
  return (
    tidyPhases(input) ??
    tidyComments(
      input.state,
      [
        ["issue", [...issue.comments, ...(pull?.comments ?? [])]],
        ["thread", threadComments(pull)],
      ],
      (draft) => issueStep(input, draft),
    )
  );
}
