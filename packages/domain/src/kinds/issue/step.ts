import type { Message } from "../../item/kind";
import { buildPlan, type PlanDraft } from "../../item/plan/build";
import { record } from "../../item/plan/plan";
import { planRuns, type RunBatch } from "../../item/runs/launch";
import { BodyEdit } from "../../rules/body/body-edit";
import { predictBody } from "../../rules/body/predict";
import { applyBodyEdits } from "../../rules/body/splice";
import type { Command } from "../../rules/commands/catalog";
import type { ProjectStatus } from "../../rules/verify/tree";
import { ICONS, type Icon } from "../../words/text/icons";
import { labelledRunner } from "./routing";
import { isAdopted, type IssueInput } from "./snapshot";
import { checkMove, statusOfStage } from "./stages";
import type { IssueDecision, IssueFact, IssueStage, IssueTerms } from "./terms";
import { issueTree, structureOf } from "./tree";

export interface IssueDraft extends PlanDraft<IssueTerms> {
  to?: IssueStage;
  /** By default, that of the stage that it moves to. */
  status?: ProjectStatus;
  /** A row for the history table. It and every other pending edit go in one write. */
  history?: { icon: Icon; action: string; sha?: string };
  edits?: BodyEdit[];
}

/** Builds a plan for an issue, adding what mirrors it there: the body's sections and the project's status. */
export function issueStep(input: IssueInput, draft: IssueDraft): IssueDecision {
  const { snapshot, state, policy } = input;
  const tree = issueTree(snapshot, state, policy);
  const invalid = draft.to && checkMove(state.stage, draft.to);
  const status = draft.status ?? (draft.to && statusOfStage(draft.to));
  const { pendingEdits, unpushed } = state.work.attempt;
  const held = unpushed?.account.edits ?? [];
  // The body shows what a run did no sooner than the branch does.
  const isPush = draft.commands?.some((command) => command && command.kind === "git.push");
  const due = isPush ? [...pendingEdits, ...held] : pendingEdits;
  const mirrors: IssueFact[] =
    draft.history && due.length > 0
      ? [{ type: "issue.bodyMirrored", ...(!isPush && held.length > 0 && { only: "pending" }) }]
      : [];
  const moves: IssueFact[] =
    draft.to && draft.to !== "merged" && draft.to !== "closed"
      ? [{ type: "item.moved", stage: draft.to }]
      : [];
  // Of someone's pull request, the description, the place on a board and the branch itself stay theirs.
  const isTheirs = isAdopted(snapshot);
  const project = !isTheirs && policy.project;

  return buildPlan(tree, input, {
    ...draft,
    commands: [
      ...(draft.commands ?? []).filter(
        (command) => !(isTheirs && command && command.kind === "git.deleteBranch"),
      ),
      !isTheirs && bodyWrite(input, draft, due),
      project &&
        status &&
        status !== tree.issue?.projectStatus && {
          kind: "github.setStatus",
          nodeId: snapshot.issue.nodeId,
          project: project.number,
          field: project.field,
          status,
        },
    ],
    findings: [...(invalid ? [invalid] : []), ...(draft.findings ?? [])],
    facts: [...mirrors, ...moves, ...(draft.facts ?? [])],
  });
}

function bodyWrite(
  { snapshot: { issue, repository }, state, now }: IssueInput,
  { history, edits = [], transition }: IssueDraft,
  due: BodyEdit[],
): Command | null {
  if (!history || !repository.capabilities.editHistory || !structureOf(issue.body)) return null;
  const { iteration } = state.work.attempt;
  const row: BodyEdit = {
    kind: "history",
    iteration,
    phase: transition,
    action: `${ICONS[history.icon]} ${history.action}`,
    sha: history.sha ?? null,
  };
  const all = [...due, ...edits, row];
  if (applyBodyEdits(issue.body, all, now) === issue.body) return null;
  return { kind: "github.editBody", issue: issue.number, edits: all, expected: predictBody(issue.body, all) };
}

/** Changes stage with no write to GitHub. */
export function move(input: IssueInput, to: IssueStage, ...facts: IssueFact[]): IssueDecision {
  if (checkMove(input.state.stage, to))
    return issueStep(input, { transition: "move", summary: `Move to ${to}`, to });
  return record(...facts, { type: "item.moved", stage: to });
}

export function issueRuns(input: IssueInput, batch: Omit<RunBatch<IssueTerms>, "build">): IssueDecision {
  return planRuns(input, {
    ...batch,
    runs: batch.runs.map((run) => ({ ...run, runner: run.runner ?? labelledRunner(input) })),
    build: (draft) => issueStep(input, draft),
  });
}

export function issueComment({ issue }: IssueInput["snapshot"], message: Message): Command {
  return { kind: "github.comment", issue: issue.number, ...message };
}
