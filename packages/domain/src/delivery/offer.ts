import type { Command } from "../rules/commands/catalog";
import type { PlanDraft } from "../item/plan/build";
import type { PlanInput } from "../item/plan/input";
import { stuck, wait, type Decision } from "../item/plan/plan";
import { rejectedBefore, rejecterOf } from "../item/plan/rejection";
import { backOff, waitForGitHub } from "../item/plan/waits";
import { gradeDiff, mergeRisk } from "../rules/risk/grade";
import type { Finding } from "../rules/risk/risk";
import type { BaseHistory, Comparison } from "../words/snapshot/diff";
import type { PullRequest } from "../words/snapshot/pull";
import type { Repository } from "../words/snapshot/repository";
import { HOUR, MINUTE } from "../words/instant";
import { gradeHistory, identityOf } from "./change";
import { mergeMethodOf } from "./method";
import { approverOfHead, standingReviews } from "./reviews";

/** An issue's or a train's pull request, with its checks behind it. */
export interface Candidate extends PlanInput<{ repository: Repository; baseHistory: BaseHistory }> {
  pull: PullRequest;
  comparison: Comparison;
}

/** What people have yet to do on GitHub; null if nothing. */
export function awaitReviews(input: Candidate): Decision | null {
  const { pull, snapshot, policy } = input;
  const patienceMs = policy.deadlines.review * MINUTE;
  const unresolved = pull.threads.filter(({ isResolved }) => !isResolved).length;
  if (pull.isDraft)
    return wait({ reason: "review", summary: `Someone made #${pull.number} a draft.`, patienceMs });
  if (pull.reviewDecision === "required" || pull.reviewDecision === "changesRequested") {
    return wait({ reason: "review", summary: awaitedReview(input), patienceMs });
  }
  if (!snapshot.repository.rules.requireResolvedThreads || unresolved === 0) return null;
  // Resolving a thread moves no timestamp that a poll would see.
  return wait({
    reason: "rules",
    summary: `Review threads must be resolved: ${unresolved} open.`,
    patienceMs,
    until: backOff(input, "rules", HOUR),
  });
}

function awaitedReview({ pull, snapshot }: Candidate): string {
  const objectors = standingReviews(pull).filter(({ state }) => state === "changesRequested");
  if (objectors.length > 0)
    return `Another review from ${objectors.map(({ author }) => author.login).join(", ")}, who asked for changes.`;
  const asked = pull.requestedReviewers.map(({ name, asCodeOwner }) =>
    asCodeOwner ? `${name} (code owner)` : name,
  );
  const count = Math.max(1, snapshot.repository.rules.requiredApprovals);
  return `${count === 1 ? "An approving review" : `${count} approving reviews`} on GitHub${asked.length > 0 ? `, asked of ${asked.join(", ")}` : ""}.`;
}

/** Any other reason for which GitHub would refuse the merge; null if there is none. */
export function awaitRules(input: Candidate): Decision | null {
  const { pull, snapshot, policy } = input;
  const { rules } = snapshot.repository;
  const method = mergeMethodOf(snapshot.repository, policy);
  if (pull.mergeState === "unknown" || pull.mergeState === "dirty")
    return waitForGitHub(input, "GitHub is working out whether it can merge.");
  if (pull.mergeState === "blocked") {
    const summary = `A rule on ${pull.base} blocks the merge${rules.requireSignatures ? "; it asks for signed commits" : ""}. See ${pull.url}.`;
    return wait({ reason: "rules", summary, patienceMs: HOUR, until: backOff(input, "rules", HOUR) });
  }
  if (rules.mergeQueue || (method && rules.mergeMethods.includes(method))) return null;
  return stuck(
    "rules",
    `${pull.base} does not allow the merge method ${method}. It allows: ${rules.mergeMethods.join(", ") || "none"}.`,
  );
}

/** `ofMembers` is what a train's approver should know of those aboard. */
export function mergeDraft(
  { pull, snapshot, policy, comparison, state }: Candidate,
  branch: string,
  checks: Finding,
  ofMembers: Finding[] = [],
): PlanDraft {
  const { rules, defaultSha } = snapshot.repository;
  const method = mergeMethodOf(snapshot.repository, policy);
  const approver = approverOfHead(pull);
  const graded = mergeRisk(comparison.diff, policy, { approvedOnGitHub: approver !== null });
  const objections = standingReviews(pull)
    .filter(({ state }) => state === "changesRequested")
    .map(({ author }): Finding => ({
      code: "review",
      risk: "high",
      message: `${author.login} asked for changes and has not approved since.`,
    }));
  const rejecter = rejecterOf(state.rejections, pull.headSha);
  // An approval on GitHub is of the branch's code. It says nothing of these.
  const cautions = [
    checks,
    ...gradeHistory(snapshot.baseHistory, pull.base),
    ...(rejecter ? [rejectedBefore(rejecter, "this commit")] : []),
    ...ofMembers,
  ];
  const target = { pull: pull.number, sha: pull.headSha, base: pull.base, graded: graded.risk };
  const command: Command =
    rules.mergeQueue || !method
      ? { kind: "github.enqueue", nodeId: pull.nodeId, ...target }
      : { kind: "github.merge", method, ...target };

  return {
    transition: rules.mergeQueue ? "enqueue" : "merge",
    summary: `Merge #${pull.number} into ${pull.base}${checksNote(checks)}`,
    commands: [command],
    findings: [
      graded,
      ...cautions,
      ...objections,
      ...gradeDiff(comparison.diff, policy, snapshot.repository.capabilities),
    ],
    restsOn: {
      branch,
      head: pull.headSha,
      base: pull.base,
      change: identityOf(comparison, snapshot.baseHistory),
      // A merge may be High either way, and one approved with its checks passed is not approved without them.
      ...(checks.risk !== "safe" && { subject: checks.message }),
    },
    change: { base: defaultSha, head: pull.headSha, patch: null, mergeParent: null },
    facts:
      command.kind === "github.enqueue"
        ? [{ type: "pull.enqueued", sha: pull.headSha, base: pull.base }]
        : [],
    approvedBy:
      policy.merge.countGitHubApproval && cautions.every(({ risk }) => risk === "safe") ? approver : null,
  };
}

function checksNote({ code, risk, message }: Finding): string {
  if (code === "noChecks") return " (no checks were reported)";
  return risk === "safe" ? "" : `. ${message}`;
}
