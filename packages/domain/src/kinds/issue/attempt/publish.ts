import type { Command } from "../../../rules/commands/catalog";
import { gradeDiff } from "../../../rules/risk/grade";
import { touchedPaths } from "../../../rules/risk/grade-paths";
import { baseOf, pullOf, type OnBranch } from "../snapshot";
import { issueStep } from "../step";
import type { IssueDecision } from "../terms";
import { commitMessage, pullTitle } from "./commit-message";
import { finding } from "./preflight";
import { pullBody } from "./pull-text";
import { needsWorkReview } from "./review-work";
import type { UnpushedWork } from "./state";

/** Commits and pushes a stored run, graded on the whole diff that the branch will then have. */
export function planPublish(input: OnBranch, unpushed: UnpushedWork, isDone: boolean): IssueDecision {
  const { snapshot, policy, branch, comparison } = input;
  const { base, mergeParent, patch, tree, untouchedConflicts = [] } = unpushed;
  const { signsOff } = snapshot.repository;
  const { name: baseName, sha: baseSha, rules } = baseOf(snapshot);
  const { origin } = input.state.work.attempt;
  const pull = pullOf(input);
  const touched = new Set(touchedPaths(comparison.diff.files));
  const undone = (unpushed.undone ?? []).filter((path) => touched.has(path));
  const isReady = isDone && !needsWorkReview(input);
  return issueStep(input, {
    transition: "publish",
    summary: pull
      ? `Push the agent's changes to #${pull.number}`
      : "Push the agent's changes and open a pull request",
    commands: [
      {
        kind: "git.push",
        branch: branch.name,
        base,
        mergeParent,
        patch,
        tree,
        message: commitMessage(input, unpushed),
        mustSign: rules.requireSignatures,
        ...(signsOff && { signsOff }),
        ...(origin !== "ours" && { onto: origin }),
      },
      !pull && openPull(input, !isReady),
    ],
    findings: [
      finding({ code: "unpushedCommits", files: comparison.diff.files.length }, policy),
      ...(untouchedConflicts.length > 0
        ? [finding({ code: "untouchedConflicts", files: untouchedConflicts }, policy)]
        : []),
      ...(undone.length > 0 ? [finding({ code: "undoesBase", files: undone, base: baseName }, policy)] : []),
      ...gradeDiff(comparison.diff, policy, snapshot.repository.capabilities),
    ],
    history: {
      icon: "iterate",
      action: mergeParent ? `Merged ${baseName} in` : "Pushed changes",
      mayWait: isReady && comparison.conflicts.length === 0,
    },
    restsOn: { branch: branch.name, head: base, base: baseName, change: comparison.diff.digest },
    change: { base: baseSha, head: base, patch, mergeParent },
    facts: [{ type: "branch.pushed" }],
  });
}

export function openPull(input: OnBranch, draft: boolean): Command {
  const base = baseOf(input.snapshot).name;
  return {
    kind: "github.openPull",
    head: input.branch.name,
    base,
    title: pullTitle(input),
    body: pullBody(input),
    draft: draft && input.snapshot.repository.capabilities.drafts,
  };
}
