import { record } from "../../../item/plan/plan";
import { unreadRuns } from "../../../item/runs/launch";
import type { Feedback } from "../../../rules/prompts/feedback";
import { reviewWorkPrompt } from "../../../rules/prompts/review";
import { passes, type ReviewerVerdict } from "../../../rules/proposal/proposal";
import { resultOf } from "../../../rules/runs/report";
import { clip } from "../../../words/text/neutralise";
import { nextReviewers } from "../intake/proposing";
import { issueTextOf } from "../intake/text";
import type { IssueInput, OnBranch } from "../snapshot";
import { issueRuns, issueStep } from "../step";
import type { IssueDecision } from "../terms";
import { resultsOn } from "./pull-tests";

export function needsWorkReview({ state: { work }, policy }: IssueInput): boolean {
  const isWanted = { always: true, never: false, proposed: work.intake.proposal.status === "approved" }[
    policy.review.when
  ];
  return isWanted && work.attempt.review.status === "open";
}

/** Agents review the pushed work before it first lands. Null once that is settled. */
export function planWorkReview(input: OnBranch): IssueDecision | null {
  const { state, policy, branch, comparison } = input;
  const { review } = state.work.attempt;
  const { proposal } = state.work.intake;
  if (review.status === "settled" || !needsWorkReview(input) || comparison.diff.files.length === 0)
    return null;
  if (state.unread.length > 0)
    return record({ type: "results.read" }, { type: "work.reviewed", verdicts: verdictsOf(input) });

  const awaited = policy.proposal.reviewers
    .map(({ name }) => name)
    .filter((name) => !review.verdicts.some(({ reviewer }) => reviewer === name));
  if (awaited.length > 0) {
    const { summaries, feedback } = state.work.attempt;
    const work = {
      draft: proposal.revisions.at(-1)?.draft ?? null,
      since: comparison.mergeBase,
      paths: comparison.diff.files.map(({ path }) => path),
      summary: summaries.at(-1) ?? null,
      tests: resultsOn(input, branch.head.tree),
      objections: feedback
        .filter(({ kind }) => kind === "review")
        .map(({ about, text }) => `From ${about}: ${text}`),
    };
    return issueRuns(input, {
      transition: "reviewWork",
      summary: `Review the implementation, round ${review.rounds + 1}`,
      runs: nextReviewers(policy, awaited).map((reviewer) => ({
        role: "review",
        base: branch.head.sha,
        reviewer: reviewer.name,
        runner: reviewer.runner,
        showsDiffFrom: comparison.mergeBase,
        prompt: reviewWorkPrompt(issueTextOf(input), reviewer, work),
      })),
    });
  }

  if (passes(policy.proposal.rule, review.verdicts))
    return record({ type: "work.reviewEnded", isSettled: true });
  const feedback = review.verdicts
    .filter(({ verdict }) => verdict === "reject")
    .map(({ reviewer, feedback }): Feedback => ({
      kind: "review",
      about: `the review by ${reviewer}`,
      text: feedback,
    }));
  if (review.rounds + 1 < policy.review.rounds) {
    return record({ type: "work.reviewEnded", isSettled: false }, { type: "issue.returned", feedback });
  }
  return issueStep(input, {
    transition: "overruleReview",
    summary: "Land although the reviewers reject the work",
    findings: feedback.map(({ about, text }) => ({
      code: "review",
      risk: policy.risk.passLimit,
      message: `From ${about}: ${clip(text, 1000)}`,
    })),
    restsOn: { branch: branch.name, head: branch.head.sha },
    facts: [{ type: "work.reviewEnded", isSettled: true }],
  });
}

function verdictsOf({ state }: IssueInput): ReviewerVerdict[] {
  return unreadRuns(state).flatMap(({ role, reviewer, report }) => {
    const result = role === "review" && resultOf(role, report);
    return result && reviewer ? [{ reviewer, ...result }] : [];
  });
}
