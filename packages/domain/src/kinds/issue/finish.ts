import { approverOf } from "../../rules/risk/risk";
import type { PullRequest } from "../../words/snapshot/pull";
import { endingWithPhases } from "./intake/phases";
import { labelCommands } from "./labels";
import { alighting } from "./landed/alighting";
import { proofComment } from "./landed/proof-text";
import { noticeLastHead } from "./offers/notice";
import { isBranchEmpty, pullOf, type IssueInput } from "./snapshot";
import { issueStep } from "./step";
import type { IssueDecision } from "./terms";

/** Whoever merged it. A step of its own, so that no branch is deleted on the word of a merge that was dropped. */
export function finishMerged(
  input: IssueInput,
  pull: PullRequest,
  train?: IssueInput["snapshot"]["train"],
): IssueDecision {
  const { issue, branch } = input.snapshot;
  return issueStep(input, {
    transition: "finish",
    summary: "Close the issue and clean up after the merge",
    to: "merged",
    commands: [
      !approverOf(input.policy.risk.comment) && proofComment(input.state, pull),
      train &&
        pull.state === "open" && {
          kind: "github.closePull",
          head: input.state.work.attempt.branch ?? "",
          losesWork: false,
        },
      issue.state === "open" && { kind: "github.closeIssue", issue: issue.number, as: "completed" },
      branch?.head.sha === pull.headSha && {
        kind: "git.deleteBranch",
        branch: branch.name,
        sha: pull.headSha,
        losesWork: false,
      },
      ...labelCommands(input, [], "remove"),
      { kind: "git.removeWorktree" },
    ],
    history: {
      icon: "success",
      action: `Merged #${pull.number}${train ? `, in #${train.pull}` : ""}`,
      sha: train?.commit ?? pull.mergeCommit ?? pull.headSha,
    },
    facts: [
      ...alighting(train),
      ...noticeLastHead(input.state.work, pull),
      { type: "item.finished", outcome: "merged", notice: null },
    ],
  });
}

/** A person ended it. Commits, and any open pull request, are left for them. */
export function finishClosed(input: IssueInput, why: string, notice: string | null = null): IssueDecision {
  const { issue, branch } = input.snapshot;
  const isEmpty = isBranchEmpty(input) && !pullOf(input);
  return issueStep(input, {
    transition: "withdraw",
    summary: `Stop work: ${why}`,
    to: "closed",
    status: issue.state === "open" ? "Backlog" : "Done",
    commands: [
      ...labelCommands(input, [], "remove"),
      branch &&
        isEmpty && { kind: "git.deleteBranch", branch: branch.name, sha: branch.head.sha, losesWork: false },
      { kind: "git.removeWorktree" },
    ],
    history: input.state.work.attempt.branch ? { icon: "blocked", action: `Stopped: ${why}` } : undefined,
    facts: endingWithPhases(input) ?? [{ type: "item.finished", outcome: "closed", notice }],
  });
}
