import { isHandled, markHandled } from "../../../item/handled";
import { wait } from "../../../item/plan/plan";
import type { Command } from "../../../rules/commands/catalog";
import { markerOfIssue } from "../../../rules/marks/markers";
import { paragraphs } from "../../../rules/prompts/parts";
import { Phase } from "../../../rules/runs/report";
import { MINUTE } from "../../../words/instant";
import type { IssueOutline } from "../../../words/snapshot/issue";
import { clip, neutralise, neutraliseLine } from "../../../words/text/neutralise";
import { labelCommands } from "../labels";
import { routingLabels } from "../routing";
import type { IssueInput } from "../snapshot";
import { issueStep } from "../step";
import type { IssueDecision, IssueFact } from "../terms";
import { filedId, startedId } from "./filed-phases";

const isOpen = ({ state }: IssueOutline): boolean => state === "open";
const isCompleted = ({ notPlanned }: IssueOutline): boolean => !notPlanned;

/** Files the phases, links and starts them, and closes the parent with the last. Each is an item of its own. */
export function planPhases(input: IssueInput): IssueDecision {
  const { snapshot, state, policy } = input;
  const { id = "", list = [] } = state.work.intake.phases ?? {};
  const filed = filedId(id);
  const phases = list.map((phase, index) => {
    const marker = `phase-${id}-${index + 1}`;
    return { ...phase, marker, issue: oldestWith(marker, snapshot.issue.subIssues) };
  });

  if (!isHandled(state, filed)) {
    return issueStep(input, {
      transition: "filePhases",
      summary: `Split the issue into ${list.length} phases`,
      status: "In progress",
      commands: phases.map((phase, index) => !phase.issue && filePhase(input, phase, index + 1)),
      history: { icon: "start", action: `Split into ${list.length} phases` },
      facts: [markHandled(filed)],
    });
  }

  const found = phases.flatMap(({ issue }) => issue ?? []);
  if (!havePhasesStarted(input)) {
    const links = phases.flatMap(({ issue, after }, index) =>
      (after ?? [index]).map((earlier) => link(issue, phases[earlier - 1]?.issue)),
    );
    return issueStep(input, {
      transition: "startPhases",
      summary: "Order the phases and start them",
      commands: [
        ...links,
        ...found.filter(isOpen).flatMap(({ number }) =>
          [...routingLabels(snapshot), policy.labels.ready].map((label): Command => ({
            kind: "github.addLabel",
            issue: number,
            label,
          })),
        ),
      ],
      facts: [markHandled(startedId(id)), { type: "agent.freed" }],
    });
  }

  // An edit can cost a phase its marker, so a sub-issue without one counts too.
  const all = [...found, ...snapshot.issue.subIssues.filter((sub) => !markerOfIssue(sub))];
  const open = all.filter(isOpen);
  if (open.length > 0) {
    return wait({
      reason: "phases",
      summary: `${open.length} of ${all.length} phases are open: ${open.map(({ number }) => `#${number}`).join(", ")}.`,
      patienceMs: policy.deadlines.dependency * MINUTE,
      watches: open.map(({ number }) => number),
    });
  }
  const isDone = all.some(isCompleted);
  return issueStep(input, {
    transition: "closeParent",
    summary: "Close the issue with its last phase",
    to: "closed",
    commands: [
      { kind: "github.closeIssue", issue: snapshot.issue.number, as: isDone ? "completed" : "notPlanned" },
      ...labelCommands(input, [], "remove"),
      { kind: "git.removeWorktree" },
    ],
    history: { icon: "success", action: "All phases closed" },
    facts: endingOf(all),
  });
}

function endingOf(phases: IssueOutline[]): IssueFact[] {
  return [
    { type: "issue.phasesClosed" },
    { type: "item.finished", outcome: phases.some(isCompleted) ? "completed" : "closed", notice: null },
  ];
}

/** How a closed issue ends if all its phases have closed, as when a pause cut off the step that closed it. Else null. */
export function endingWithPhases(input: IssueInput): IssueFact[] | null {
  const { subIssues, state, notPlanned } = input.snapshot.issue;
  const isOver = havePhasesStarted(input) && subIssues.length > 0 && !subIssues.some(isOpen);
  return isOver && state === "closed" && !notPlanned ? endingOf(subIssues) : null;
}

function oldestWith(marker: string, issues: IssueOutline[]): IssueOutline | undefined {
  return issues.filter((issue) => markerOfIssue(issue) === marker).sort((a, b) => a.number - b.number)[0];
}

/** Closes the later copies of a phase. Null if none is open. */
export function tidyPhases(input: IssueInput): IssueDecision | null {
  const { subIssues } = input.snapshot.issue;
  const commands = subIssues.filter(isOpen).flatMap((sub): Command[] => {
    const marker = markerOfIssue(sub);
    const isCopy = marker !== null && oldestWith(marker, subIssues) !== sub;
    return isCopy ? [{ kind: "github.closeIssue", issue: sub.number, as: "notPlanned" }] : [];
  });
  if (commands.length === 0) return null;
  return issueStep(input, {
    transition: "tidy",
    summary: "Close a phase that a late write doubled",
    commands,
  });
}

export function havePhasesStarted({ state }: IssueInput): boolean {
  const { phases } = state.work.intake;
  return phases !== null && isHandled(state, startedId(phases.id));
}

function filePhase(
  { snapshot: { issue }, state }: IssueInput,
  phase: Phase & { marker: string },
  number: number,
): Command {
  const approach = state.work.intake.proposal.revisions.at(-1)?.draft.proposal;
  return {
    kind: "github.createIssue",
    marker: phase.marker,
    parent: issue.databaseId,
    title: `[Phase ${number}]: ${neutraliseLine(phase.title)}`,
    body: paragraphs(
      `## Description\n\nPhase ${number} of #${issue.number}.`,
      neutralise(phase.description),
      phase.todos.length > 0 &&
        `## Todo\n\n${phase.todos.map((todo) => `- [ ] ${neutraliseLine(clip(todo, 300))}`).join("\n")}`,
      approach &&
        `## Related\n\nThe approach for all phases:\n\n${neutralise(clip(approach, 20_000)).replace(/^/gm, "> ")}`,
    ),
  };
}

function link(issue: IssueOutline | undefined, blocker: IssueOutline | undefined): Command | null {
  if (!issue || !blocker || issue.blockedBy.some(({ number }) => number === blocker.number)) return null;
  return {
    kind: "github.addBlocker",
    issue: issue.number,
    blocker: blocker.number,
    blockerId: blocker.databaseId,
  };
}
