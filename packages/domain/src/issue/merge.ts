import type { Command } from "../commands/catalog";
import { stuck, wait, type Decision } from "../plan/plan";
import { backOff, waitForGitHub } from "../plan/waits";
import { gradeDiff, mergeRisk } from "../risk/grade";
import type { Finding } from "../risk/risk";
import { HOUR, MINUTE } from "../time/instant";
import type { Landed } from "./landed";
import { finding } from "./preflight";
import { approverOfHead, standingReviews } from "./reviews";
import { issueStep } from "./step";

/** Offers a merge only when GitHub would allow it; otherwise says who or what is awaited. */
export function planMerge(input: Landed, checks: Finding): Decision {
  const { pull, snapshot, policy, comparison } = input;
  const { rules } = snapshot.repository;
  const patienceMs = policy.deadlines.review * MINUTE;
  const unresolved = pull.threads.filter(({ isResolved }) => !isResolved).length;
  const isBehind = pull.mergeState === "behind" || (rules.requireUpToDate && comparison.behind > 0);

  if (pull.isDraft)
    return wait({ reason: "review", summary: `Someone made #${pull.number} a draft.`, patienceMs });
  if (pull.reviewDecision === "required" || pull.reviewDecision === "changesRequested") {
    return wait({ reason: "review", summary: awaitedReview(input), patienceMs });
  }
  if (rules.requireResolvedThreads && unresolved > 0) {
    // Resolving a thread moves no timestamp that a poll would see.
    return wait({
      reason: "rules",
      summary: `${unresolved} review threads must be resolved.`,
      patienceMs,
      until: backOff(input, "rules", HOUR),
    });
  }
  if (isBehind && !rules.mergeQueue) return planUpdate(input);
  if (pull.mergeState === "unknown" || pull.mergeState === "dirty")
    return waitForGitHub(input, "GitHub is working out whether it can merge.");
  if (pull.mergeState === "blocked") {
    const summary = `A rule on ${pull.base} blocks the merge${rules.requireSignatures ? "; it asks for signed commits" : ""}. See ${pull.url}.`;
    return wait({ reason: "rules", summary, patienceMs: HOUR, until: backOff(input, "rules", HOUR) });
  }
  return offerMerge(input, checks);
}

function awaitedReview({ pull, snapshot }: Landed): string {
  const objectors = standingReviews(pull).filter(({ state }) => state === "changesRequested");
  if (objectors.length > 0)
    return `Another review from ${objectors.map(({ author }) => author.login).join(", ")}, who asked for changes.`;
  const asked = pull.requestedReviewers.map(({ name, asCodeOwner }) =>
    asCodeOwner ? `${name} (code owner)` : name,
  );
  const count = Math.max(1, snapshot.repository.rules.requiredApprovals);
  return `${count === 1 ? "An approving review" : `${count} approving reviews`} on GitHub${asked.length > 0 ? `, asked of ${asked.join(", ")}` : ""}.`;
}

/** Every update costs a round of CI and is undone by the next merge, so only the next to merge gets one. */
function planUpdate(input: Landed): Decision {
  const { pull, state, capacity, policy } = input;
  if (!state.hasTurn && !capacity.isTurnFree) {
    return wait({
      reason: "turn",
      summary: `It must be up to date with ${pull.base}, and another is next to merge.`,
      patienceMs: policy.deadlines.review * MINUTE,
    });
  }
  return updateBranch(input, true);
}

export function updateBranch(input: Landed, takesTurn: boolean): Decision {
  const { pull, policy, comparison } = input;
  return issueStep(input, {
    transition: "updateBranch",
    summary: `Bring #${pull.number} up to date with ${pull.base}`,
    commands: [{ kind: "github.updateBranch", pull: pull.number, head: pull.headSha, base: pull.base }],
    findings: [finding({ code: "behindBase", commits: comparison.behind, base: pull.base }, policy)],
    ...(takesTurn && { takesTurn }),
  });
}

function offerMerge(input: Landed, checks: Finding): Decision {
  const { pull, snapshot, policy, comparison, branch } = input;
  const { rules, defaultSha } = snapshot.repository;
  const method =
    policy.merge.method ??
    (["squash", "merge", "rebase"] as const).find((one) => rules.mergeMethods.includes(one));
  if (!rules.mergeQueue && (!method || !rules.mergeMethods.includes(method))) {
    return stuck(
      "rules",
      `${pull.base} does not allow the merge method ${method}. It allows: ${rules.mergeMethods.join(", ") || "none"}.`,
    );
  }

  const approver = approverOfHead(pull);
  const graded = mergeRisk(comparison.diff, policy, { approvedOnGitHub: approver !== null });
  const objections = standingReviews(pull)
    .filter(({ state }) => state === "changesRequested")
    .map(({ author }): Finding => ({
      code: "review",
      risk: "high",
      message: `${author.login} asked for changes and has not approved since.`,
    }));
  const target = { pull: pull.number, sha: pull.headSha, base: pull.base, graded: graded.risk };
  const command: Command =
    rules.mergeQueue || !method
      ? { kind: "github.enqueue", nodeId: pull.nodeId, ...target }
      : { kind: "github.merge", method, ...target };

  return issueStep(input, {
    transition: rules.mergeQueue ? "enqueue" : "merge",
    summary: `Merge #${pull.number} into ${pull.base}${checks.code === "noChecks" ? " (no checks were reported)" : ""}`,
    commands: [command],
    findings: [graded, checks, ...objections, ...gradeDiff(comparison.diff, policy)],
    restsOn: { branch: branch.name, head: pull.headSha, base: pull.base },
    change: { base: defaultSha, head: pull.headSha, patch: null, mergeParent: null },
    // An approval on GitHub is of the code. It says nothing of checks that never came.
    approvedBy: policy.merge.countGitHubApproval && checks.risk === "safe" ? approver : null,
    facts: rules.mergeQueue ? [{ type: "pull.enqueued", sha: pull.headSha, base: pull.base }] : [],
  });
}
