import type { Message } from "../../item/kind";
import { buildPlan, type PlanDraft } from "../../item/plan/build";
import { record } from "../../item/plan/plan";
import { planRuns, type RunBatch } from "../../item/runs/launch";
import { BodyEdit } from "../../rules/body/body-edit";
import { predictBody } from "../../rules/body/predict";
import { applyBodyEdits } from "../../rules/body/splice";
import type { Command } from "../../rules/commands/catalog";
import type { Mentions } from "../../rules/runs/sources";
import type { ProjectStatus } from "../../rules/verify/tree";
import { ICONS, type Icon } from "../../words/text/icons";
import { mentionsOf } from "./mentions";
import { progressWrite } from "./progress";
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
  history?: HistoryRow;
  edits?: BodyEdit[];
}

interface HistoryRow {
  icon: Icon;
  action: string;
  sha?: string;
  /** The next step follows at once and adds a row too. If this row is all that is due, one write then serves both. */
  mayWait?: boolean;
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
  const row = !isTheirs && draft.history && historyEdit(input, draft.transition, draft.history);
  const edits = [...due, ...(draft.edits ?? [])];
  const isDeferred = draft.history?.mayWait && edits.length === 0;
  const deferrals: IssueFact[] = row && isDeferred ? [{ type: "issue.rowDeferred", row }] : [];

  return buildPlan(tree, input, {
    ...draft,
    commands: [
      ...(draft.commands ?? []).filter(
        (command) => !(isTheirs && command && command.kind === "git.deleteBranch"),
      ),
      project &&
        status &&
        status !== tree.issue?.projectStatus && {
          kind: "github.setStatus",
          nodeId: snapshot.issue.nodeId,
          project: project.number,
          field: project.field,
          status,
        },
      // Last, so that no veto can end the step between this write and the verification that finds an edit it overwrote.
      row && !isDeferred && bodyWrite(input, [...edits, row]),
    ],
    findings: [...(invalid ? [invalid] : []), ...(draft.findings ?? [])],
    facts: [...mirrors, ...deferrals, ...moves, ...(draft.facts ?? [])],
  });
}

function historyEdit({ state }: IssueInput, phase: string, { icon, action, sha }: HistoryRow): BodyEdit {
  const { iteration } = state.work.attempt;
  return { kind: "history", iteration, phase, action: `${ICONS[icon]} ${action}`, sha: sha ?? null };
}

function bodyWrite(input: IssueInput, edits: BodyEdit[]): Command | null {
  const { snapshot, now } = input;
  const { issue, repository } = snapshot;
  if (!repository.capabilities.editHistory) return progressWrite(input, edits);
  if (!structureOf(issue.body) || applyBodyEdits(issue.body, edits, now) === issue.body) return null;
  return { kind: "github.editBody", issue: issue.number, edits, expected: predictBody(issue.body, edits) };
}

/** Changes stage with no write to GitHub. */
export function move(input: IssueInput, to: IssueStage, ...facts: IssueFact[]): IssueDecision {
  if (checkMove(input.state.stage, to))
    return issueStep(input, { transition: "move", summary: `Move to ${to}`, to });
  return record(...facts, { type: "item.moved", stage: to });
}

export function issueRuns(
  input: IssueInput,
  batch: Omit<RunBatch<IssueTerms>, "build" | "mentions"> & { mentions?: Mentions },
): IssueDecision {
  return planRuns(input, {
    ...batch,
    mentions: batch.mentions ?? mentionsOf(input),
    runs: batch.runs.map((run) => ({ ...run, runner: run.runner ?? labelledRunner(input) })),
    build: (draft) => issueStep(input, draft),
  });
}

export function issueComment({ issue }: IssueInput["snapshot"], message: Message): Command {
  return { kind: "github.comment", issue: issue.number, ...message };
}
