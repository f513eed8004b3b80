import { areMended, fromCommit, lacksCommitOf, standingOf } from "../../delivery/base-checks";
import { afterQueue } from "../../delivery/left-queue";
import { planPullSlash } from "../../delivery/own-pull";
import { leaveQueue, waitInQueue } from "../../delivery/queue";
import { handledIds, isHandled, markHandled } from "../../item/handled";
import { isActive, outcomeOf } from "../../item/life";
import { DONE, record } from "../../item/plan/plan";
import { waitForGitHub, waitWhileParked } from "../../item/plan/waits";
import { ruleId } from "../../rules/risk/rule-id";
import { elapsed, isAfter, MINUTE, plus } from "../../words/instant";
import type { PullRequest } from "../../words/snapshot/pull";
import { matchesName } from "../../words/text/names";
import { awaitBase, planInquiry } from "./inquiry";
import { follow, openPullOf, planOffer } from "./offer";
import { revertStep, type RevertInput } from "./snapshot";
import type { RevertDecision, RevertTerms } from "./work";

/** A revert's branch that has been deleted after the merge. */
const clearedId = handledIds("cleared");

/** A revert writes only its own branch and pull request. Its repository and the culprit's issues act on what it records. */
export function planRevert(input: RevertInput): RevertDecision {
  const { snapshot, state, capacity, now } = input;
  const { pull, base, line } = snapshot;
  const { culprit, delivery, failures, wasCalledOff } = state.work;
  const slash = (): RevertDecision | null =>
    planPullSlash<RevertTerms>(input, (draft) => revertStep(input, draft));

  if (!isActive(state)) {
    const isLeftOpen = outcomeOf(state) === "abandoned" && snapshot.branch !== null && !wasCalledOff;
    return isLeftOpen ? withdraw(input, "it was abandoned") : DONE;
  }
  if (pull && pull.number !== delivery.pull)
    return record<RevertTerms>({ type: "revert.opened", pull: pull.number });
  if (pull?.state === "merged") return afterMerge(input, pull);
  if (pull?.state === "closed") return withdraw(input, `#${pull.number} was closed`);
  if (lacksCommitOf(line, failures) && elapsed(state.startedAt ?? now, now) < capacity.lagMs)
    return waitForGitHub(input, "The forge does not show the commit that failed.");

  const needless = whyNeedless(input);
  if (pull?.isQueued) {
    const leave = leaveQueue(openPullOf(input, pull), needless && `${needless}.`);
    return leave ? revertStep(input, leave) : (slash() ?? waitInQueue(input));
  }
  if (needless || !base) return withdraw(input, needless ?? `${state.work.base} is gone`);
  const left = pull && afterQueue(openPullOf(input, pull));
  if (left && culprit) return follow(input, culprit, left);
  const rejection = state.rejections.find(({ stands }) => stands);
  if (rejection) return withdraw(input, `${rejection.by} rejected it`);
  return (
    slash() ??
    (state.life.status === "parked" ? waitWhileParked(state.life) : null) ??
    (culprit ? planOffer(input, culprit, base) : planInquiry(input))
  );
}

function whyNeedless({ snapshot, state, policy }: RevertInput): string | null {
  const { base, failures } = state.work;
  if (!snapshot.base) return null;
  const counted = failures.filter(({ name }) => !policy.checks.ignore.some((one) => matchesName(one, name)));
  if (counted.length === 0) return "The policy ignores what failed";
  return areMended(snapshot.line, counted) ? `${base} is green again` : null;
}

/** Whoever merged it. It lasts until the base's checks have had their say on it. */
function afterMerge(input: RevertInput, pull: PullRequest): RevertDecision {
  const { snapshot, state, policy, now } = input;
  const { branch, line } = snapshot;
  const { merged, culprit, base, failures } = state.work;
  if (!merged) {
    if (!pull.mergeCommit) return waitForGitHub(input, "The forge does not show the commit of the merge.");
    const rule = culprit?.merge.rule ?? null;
    const isInPolicy = policy.risk.rules.some((one) => ruleId(one) === rule?.id);
    const fact = { pull: pull.number, commit: pull.mergeCommit, rule: isInPolicy ? rule : null };
    return record<RevertTerms>({ type: "revert.merged", ...fact });
  }
  if (branch?.head.sha === pull.headSha && !isHandled(state, clearedId(branch.name)))
    return revertStep(input, {
      transition: "clearRevert",
      summary: "Clean up after the revert",
      commands: [{ kind: "git.deleteBranch", branch: branch.name, sha: pull.headSha, losesWork: false }],
      facts: [markHandled(clearedId(branch.name))],
    });

  const deadline = plus(merged.at, policy.deadlines.checks * MINUTE);
  const since = failures.map(({ name }) => ({ name, sha: merged.commit }));
  const isUnseen = lacksCommitOf(line, since) && elapsed(merged.at, now) < input.capacity.lagMs;
  const after = fromCommit(line, merged.commit);
  const isAwaited = isUnseen || since.some((failure) => standingOf(after, failure) === "pending");
  if (isAwaited && isAfter(deadline, now))
    return awaitBase(input, `The revert has merged. Waiting for the checks on ${base}.`, deadline);
  return record({ type: "item.finished", outcome: "merged", notice: null });
}

function withdraw(input: RevertInput, why: string): RevertDecision {
  const { branch, pull } = input.snapshot;
  const { pushed } = input.state.work;
  const isOurs = !pushed || branch?.head.tree === pushed.tree;
  const isOpen = branch && pull?.state === "open";
  return revertStep(input, {
    transition: "withdrawRevert",
    summary: `${branch ? "Withdraw the revert" : "Revert nothing"}: ${why}`,
    commands: [
      isOpen && { kind: "github.closePull", head: branch.name, losesWork: false },
      branch &&
        isOurs && { kind: "git.deleteBranch", branch: branch.name, sha: branch.head.sha, losesWork: false },
    ],
    facts: [{ type: "item.finished", outcome: "closed", notice: null }],
  });
}
