import type { PlanDraft } from "../item/plan/build";
import { stuck, wait, type Waiting } from "../item/plan/plan";
import { rejectedBefore, rejecterOf } from "../item/plan/rejection";
import { backOff, waitForGitHub } from "../item/plan/waits";
import type { Command } from "../rules/commands/catalog";
import { gradeDiff, mergeRisk } from "../rules/risk/grade";
import type { Finding } from "../rules/risk/risk";
import { spotCheck } from "../rules/trust/spot-check";
import { HOUR, MINUTE } from "../words/instant";
import { counted } from "../words/text/counted";
import { mergeMethodOf } from "./base";
import { remarksFor, type Candidate } from "./candidate";
import { gradeHistory, identityOf } from "./change";
import { brakesOn } from "./own-merge";
import { remarkFinding } from "./remarks";
import { approverOfHead, standingReviews } from "./reviews";
import type { DeliveryTerms } from "./state";
import { offeredChange } from "./traits";

/** A rule that no wait will meet with this credential is said at once. */
export function refuseUnmeetable({ pull, base, provenance, snapshot }: Candidate): Waiting | null {
  const { restricted, requiredApprovals, otherWriters = Infinity } = base.rules;
  if (restricted === "barred")
    return stuck(
      "rules",
      `A rule lets only some accounts update ${base.name}, and Checkweigh's is not one. Add it to the rule's bypass list, or merge #${pull.number} yourself.`,
    );
  if (pull.reviewDecision !== "required" || provenance.adoptedFrom || otherWriters >= requiredApprovals)
    return null;
  // Only an App commits through the API.
  const hasApps = snapshot.repository.capabilities.apiCommits;
  return stuck(
    "rules",
    `${base.name} takes ${counted(requiredApprovals, "approving review")}, and too few people can give one: #${pull.number} was opened with a person's token, and nobody can approve their own pull request. ${hasApps ? "Connect as a GitHub App" : "Give Checkweigh an account of its own"}, or merge it yourself.`,
  );
}

export function waitOnDraft(pull: number, patienceMs: number): Waiting {
  const summary = `#${pull} is a draft. Mark it ready for review to let it merge.`;
  return wait({ reason: "review", subject: "draft", summary, patienceMs });
}

/** What people have yet to do on GitHub; null if nothing. */
export function awaitReviews(input: Candidate): Waiting | null {
  const { pull, base, policy } = input;
  const patienceMs = policy.deadlines.review * MINUTE;
  const unresolved = pull.threads.filter(({ isResolved }) => !isResolved).length;
  if (pull.isDraft) return waitOnDraft(pull.number, patienceMs);
  if (pull.reviewDecision === "required" || pull.reviewDecision === "changesRequested") {
    return wait({ reason: "review", summary: awaitedReview(input), patienceMs });
  }
  if (!base.rules.requireResolvedThreads || unresolved === 0) return null;
  // Resolving a thread moves no timestamp that a poll would see.
  return wait({
    reason: "rules",
    summary: `Review threads must be resolved: ${unresolved} open.`,
    patienceMs,
    until: backOff(input, "rules", HOUR),
  });
}

function awaitedReview({ pull, base }: Candidate): string {
  const objectors = standingReviews(pull).filter(({ state }) => state === "changesRequested");
  if (objectors.length > 0)
    return `Another review from ${objectors.map(({ author }) => author.login).join(", ")}, who asked for changes.`;
  const asked = pull.requestedReviewers.map(({ name, asCodeOwner }) =>
    asCodeOwner ? `${name} (code owner)` : name,
  );
  const count = Math.max(1, base.rules.requiredApprovals);
  return `${count === 1 ? "An approving review" : `${count} approving reviews`}${asked.length > 0 ? `, asked of ${asked.join(", ")}` : ""}.`;
}

/** Any other reason for which GitHub would refuse the merge; null if there is none. */
export function awaitRules(input: Candidate): Waiting | null {
  const { pull, base, policy } = input;
  const { rules } = base;
  const method = mergeMethodOf(base, policy);
  if (pull.mergeState === "unknown" || pull.mergeState === "dirty")
    return waitForGitHub(input, "The forge is working out whether it can merge.");
  if (pull.blockedBy) {
    const names = pull.blockedBy.map(({ repo, number }) => `${repo ?? ""}#${number}`).join(", ");
    return wait({
      reason: "rules",
      summary: `#${pull.number} depends on ${names}. Close that, or remove the dependency.`,
      patienceMs: HOUR,
      watches: pull.blockedBy.flatMap(({ repo, number }) => (repo ? [] : [number])),
      until: backOff(input, "rules", HOUR),
    });
  }
  if (pull.mergeState === "blocked" && rules.restricted !== "bypassed") {
    const summary = `A rule on ${pull.base} blocks the merge${rules.requireSignatures ? "; it asks for signed commits" : ""}. See ${pull.url}.`;
    return wait({ reason: "rules", summary, patienceMs: HOUR, until: backOff(input, "rules", HOUR) });
  }
  if (rules.mergeQueue || (method && rules.mergeMethods.includes(method))) return null;
  return stuck(
    "rules",
    rules.mergeMethods.length === 0
      ? `${pull.base} allows no merge method that Checkweigh uses. Allow squash, merge commits or rebase.`
      : `${pull.base} does not allow the merge method ${method}. It allows: ${rules.mergeMethods.join(", ")}.`,
  );
}

export function mergeDraft(candidate: Candidate, checks: Finding): PlanDraft<DeliveryTerms> {
  const { pull, branch, base, snapshot, policy, comparison, state } = candidate;
  const { rules } = base;
  const method = mergeMethodOf(base, policy);
  const approver = approverOfHead(pull);
  const graded = mergeRisk(comparison.diff, policy, {
    approvedOnGitHub: approver !== null,
    provenance: candidate.provenance,
    proof: candidate.proof,
  });
  const objections = standingReviews(pull)
    .filter(({ state }) => state === "changesRequested")
    .map(({ author }): Finding => ({
      code: "review",
      risk: "high",
      message: `${author.login} asked for changes and has not approved since.`,
    }));
  const rejecter = rejecterOf(state.rejections, pull.headSha);
  const remarks = remarksFor(candidate);
  // An approval on GitHub is of the branch's code. It says nothing of these.
  const cautions = [
    checks,
    ...gradeHistory(snapshot.baseHistory, pull.base, !candidate.provenance.adoptedFrom),
    ...(rejecter ? [rejectedBefore(rejecter, "this commit")] : []),
    ...(pull.mergeState === "blocked" ? [bypassing(pull.base)] : []),
    ...candidate.cautions,
    ...brakesOn(candidate, graded),
  ];
  const mayCount = policy.merge.countGitHubApproval && cautions.every(({ risk }) => risk === "safe");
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
      ...remarks.map(remarkFinding),
      ...objections,
      ...spotCheck(graded, policy, candidate.capacity.lot ?? state.token),
      ...(comparison.diff.files.length === 0 ? [changesNothing(pull.base)] : []),
      ...gradeDiff(comparison.diff, policy, snapshot.repository.capabilities),
    ],
    restsOn: {
      branch: branch.name,
      head: pull.headSha,
      base: pull.base,
      change: identityOf(comparison, snapshot.baseHistory),
      ...(remarks.length > 0 && { remarks: remarks.map(({ id }) => id) }),
      // A merge may be High either way, and one approved with its checks passed is not approved without them.
      ...(checks.risk !== "safe" && { subject: checks.message }),
    },
    change: { base: base.sha, head: pull.headSha, patch: null, mergeParent: null },
    offered: offeredChange(candidate),
    facts:
      command.kind === "github.enqueue"
        ? [{ type: "pull.enqueued", sha: pull.headSha, base: pull.base }]
        : [],
    approvedBy: mayCount && remarks.length === 0 ? approver : null,
    // As on GitHub, an approval takes back its author's own remarks, and nobody approves their own pull request.
    ...(mayCount &&
      objections.length === 0 && {
        openToWriters: {
          except: candidate.provenance.adoptedFrom,
          remarksBy: [...new Set(remarks.map(({ by = "" }) => by))],
        },
      }),
  };
}

function checksNote({ code, risk, message }: Finding): string {
  if (code === "noChecks") return " (no checks were reported)";
  return risk === "safe" ? "" : `. ${message}`;
}

function bypassing(base: string): Finding {
  const message = `It shows as blocked, since only some accounts may update ${base}. Checkweigh's may, and cannot tell whether another rule is unmet too.`;
  return { code: "bypass", risk: "high", message };
}

function changesNothing(base: string): Finding {
  return {
    code: "emptyMerge",
    risk: "safe",
    message: `It changes no file, since ${base} has the same already.`,
  };
}
