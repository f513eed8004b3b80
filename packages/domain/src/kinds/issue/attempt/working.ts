import { record, stuck, type Decision } from "../../../item/plan/plan";
import { implementPrompt } from "../../../rules/prompts/issue";
import { extension } from "../../../item/runs/launch";
import type { Comparison } from "../../../words/snapshot/diff";
import type { Branch } from "../../../words/snapshot/repository";
import { counted } from "../../../words/text/counted";
import { isOnBranch } from "./drops";
import { planLand } from "./land";
import { finding, MAX_RESOLUTIONS, recoverLabels } from "./preflight";
import { planPublish } from "./publish";
import { planQuestion } from "./question";
import { planWorkReview } from "./review-work";
import type { IssueInput } from "../snapshot";
import { issueRuns, issueStep } from "../step";
import { issueTextOf, openTodos } from "../intake/text";
import type { Feedback, UnpushedWork } from "../work";

/** An issue whose branch is there and has been compared with the default branch. */
export interface OnBranch extends IssueInput {
  branch: Branch;
  comparison: Comparison;
}

export function conflictFeedback({ comparison, snapshot, policy }: OnBranch): Feedback {
  const { message } = finding({ code: "mergeConflicts", files: comparison.conflicts, attempts: 0 }, policy);
  return { kind: "conflict", about: `a conflict with ${snapshot.repository.defaultBranch}`, text: message };
}

export function planWorking(input: OnBranch): Decision {
  const { state, branch, comparison } = input;
  const { question, unpushed, isFinished } = state.work;
  const isDone = isFinished && openTodos(input).length === 0;

  if (question) return planQuestion(input, question);
  if (unpushed && isOnBranch(unpushed, branch)) return record({ type: "branch.pushed" });
  if (unpushed?.isFit && unpushed.base === branch.head.sha) return planPublish(input, unpushed, isDone);
  if (!isDone || unpushed) return planIteration(input);
  if (comparison.conflicts.length > 0)
    return record({ type: "issue.returned", feedback: [conflictFeedback(input)] });
  return planWorkReview(input) ?? planLand(input);
}

function planIteration(input: OnBranch): Decision {
  const { state, policy, snapshot, branch, comparison } = input;
  const { work } = state;
  const carry = work.unpushed;
  const obstacle = breaker(input, carry);
  if (obstacle) return obstacle;

  const todos = openTodos(input);
  const { proposal } = work;
  const needsBase =
    comparison.conflicts.length > 0 ||
    (comparison.behind > 0 && work.feedback.some(({ kind }) => kind === "queue"));
  const decision = issueRuns(input, {
    transition: "implement",
    summary: `Run the agent, iteration ${work.iteration + 1}`,
    runs: [
      {
        role: "implement",
        base: branch.head.sha,
        mergeParent: carry?.mergeParent ?? (needsBase ? snapshot.repository.defaultSha : null),
        carry: carry && {
          base: carry.base,
          mergeParent: carry.mergeParent,
          patch: carry.patch,
          untouchedConflicts: carry.untouchedConflicts,
        },
        resumes: carry !== null || work.hasPushed,
        todos,
        prompt: implementPrompt(issueTextOf(input), {
          draft: proposal.status === "approved" ? (proposal.revisions.at(-1)?.draft ?? null) : null,
          todos,
          notes: work.notes,
          feedback: work.feedback,
          tests: policy.tests,
          format: policy.format,
          hasEarlierChanges: carry !== null || comparison.ahead > 0,
          hasBranchMoved: carry !== null && carry.base !== branch.head.sha,
          conflicts: comparison.conflicts,
        }),
      },
    ],
  });
  const agent = decision.kind === "plan" ? decision.plan.agent : null;
  return (agent && recoverLabels(input, [agent], agent)) || decision;
}

function breaker(input: OnBranch, carry: UnpushedWork | null): Decision | null {
  const { state, policy, branch } = input;
  const { work } = state;
  const { limits } = policy;
  // A person who has pushed since may have resolved the conflicts.
  if (carry?.base === branch.head.sha && work.failedResolutions >= MAX_RESOLUTIONS) {
    return issueStep(input, {
      transition: "resolveConflicts",
      summary: "Push a merge that still has conflicts",
      findings: [
        finding(
          { code: "mergeConflicts", files: carry.conflictMarkers, attempts: work.failedResolutions },
          policy,
        ),
      ],
      restsOn: { branch: branch.name, head: branch.head.sha, subject: carry.tree },
    });
  }
  if (work.runsWithoutProgress >= limits.runsWithoutProgress) {
    return stuck(
      "limit",
      `${counted(work.runsWithoutProgress, "run")} in a row changed nothing and finished no todo.`,
    );
  }
  const iterations = work.iteration - work.firstIteration;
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
