import { conflictFeedback } from "../../../delivery/update";
import { record, stuck } from "../../../item/plan/plan";
import { extension } from "../../../item/runs/launch";
import { implementPrompt } from "../../../rules/prompts/implement";
import { getsSecrets } from "../../../rules/risk/provenance";
import { counted } from "../../../words/text/counted";
import { findingsOf, issueTextOf, openTodos } from "../intake/text";
import { mentionsOf } from "../mentions";
import { baseOf, isAdopted, provenanceOf, type OnBranch } from "../snapshot";
import { issueRuns, issueStep } from "../step";
import type { IssueDecision } from "../terms";
import { isOnBranch } from "./drops";
import { planLand } from "./land";
import { logsToRead } from "./logs";
import { finding, MAX_RESOLUTIONS, recoverLabels } from "./preflight";
import { planPublish } from "./publish";
import { planQuestion } from "./question";
import { planWorkReview } from "./review-work";
import type { UnpushedWork } from "./state";
import { templateOf } from "./template";

export function planWorking(input: OnBranch): IssueDecision {
  const { state, branch, comparison } = input;
  const { question, unpushed, isFinished } = state.work.attempt;
  const isDone = isFinished && openTodos(input).length === 0;

  if (question) return planQuestion(input, question);
  if (unpushed && isOnBranch(unpushed, branch)) return record({ type: "branch.pushed" });
  if (unpushed?.isFit && unpushed.base === branch.head.sha) return planPublish(input, unpushed, isDone);
  if (!isDone || unpushed) return planIteration(input);
  if (comparison.conflicts.length > 0)
    return record({
      type: "issue.returned",
      feedback: conflictFeedback(comparison, baseOf(input.snapshot)),
    });
  return planWorkReview(input) ?? planLand(input);
}

function planIteration(input: OnBranch): IssueDecision {
  const { state, policy, snapshot, branch, comparison } = input;
  const { attempt, intake } = state.work;
  const carry = attempt.unpushed;
  const obstacle = breaker(input, carry);
  if (obstacle) return obstacle;

  const todos = openTodos(input);
  const { proposal } = intake;
  const needsBase =
    comparison.conflicts.length > 0 ||
    (comparison.behind > 0 && attempt.feedback.some(({ kind }) => kind === "queue"));
  const mergeParent = carry?.mergeParent ?? (needsBase ? baseOf(snapshot).sha : null);
  const failure = state.runs.findLast(({ role }) => role === "implement")?.report?.failure;
  const remarks = attempt.feedback.filter(({ kind }) => kind === "person" || kind === "review");
  const decision = issueRuns(input, {
    transition: "implement",
    summary: `Run the agent, iteration ${attempt.iteration + 1}`,
    mentions: mentionsOf(
      input,
      remarks.map(({ text }) => text),
      logsToRead(input),
    ),
    runs: [
      {
        role: "implement",
        base: branch.head.sha,
        mergeParent,
        carry: carry && {
          base: carry.base,
          mergeParent: carry.mergeParent,
          patch: carry.patch,
          untouchedConflicts: carry.untouchedConflicts,
        },
        resumes: carry !== null || attempt.hasPushed,
        todos,
        ...(!getsSecrets(policy, provenanceOf(snapshot)) && { withholdsSecrets: true }),
        prompt: implementPrompt(issueTextOf(input), {
          draft: proposal.status === "approved" ? (proposal.revisions.at(-1)?.draft ?? null) : null,
          todos,
          notes: attempt.notes,
          feedback: attempt.feedback,
          tests: policy.tests,
          format: policy.format,
          hasEarlierChanges: carry !== null || comparison.ahead > 0,
          hasBranchMoved: carry !== null && carry.base !== branch.head.sha,
          merging: mergeParent ? { sha: mergeParent, conflicts: comparison.conflicts } : null,
          lastFailure: failure?.cause === "error" ? failure.message : null,
          ...(failure?.cause === "lost" && { lostRun: failure.message }),
          findings: carry || attempt.hasPushed ? null : findingsOf(input),
          summary: attempt.summaries.at(-1) ?? null,
          template: isAdopted(snapshot) ? "" : templateOf(snapshot.repository),
        }),
      },
    ],
  });
  const agent = decision.kind === "plan" ? decision.plan.agent : null;
  return (agent && recoverLabels(input, [agent], agent)) || decision;
}

function breaker(input: OnBranch, carry: UnpushedWork | null): IssueDecision | null {
  const { state, policy, branch } = input;
  const { attempt } = state.work;
  const { limits } = policy;
  // A person who has pushed since may have resolved the conflicts.
  if (carry?.base === branch.head.sha && attempt.failedResolutions >= MAX_RESOLUTIONS) {
    return issueStep(input, {
      transition: "resolveConflicts",
      summary: "Push a merge that still has conflicts",
      findings: [
        finding(
          { code: "mergeConflicts", files: carry.conflictMarkers, attempts: attempt.failedResolutions },
          policy,
        ),
      ],
      restsOn: { branch: branch.name, head: branch.head.sha, subject: carry.tree },
    });
  }
  if (attempt.runsWithoutProgress >= limits.runsWithoutProgress) {
    return stuck(
      "limit",
      `${counted(attempt.runsWithoutProgress, "run")} in a row changed nothing and finished no todo.`,
    );
  }
  const iterations = attempt.iteration - attempt.firstIteration;
  if (iterations < limits.iterations * (1 + state.extensions.iterations)) return null;
  const summary = `Allow ${counted(limits.iterations, "more iteration")}`;
  return issueStep(
    input,
    extension(
      state,
      "iterations",
      policy.risk.passLimit,
      summary,
      `It has had ${counted(iterations, "iteration")}.`,
    ),
  );
}
