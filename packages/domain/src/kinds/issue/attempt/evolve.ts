import { isStepEvent, type StepEvent } from "../../../item/events";
import { isActive } from "../../../item/life";
import type { Instant } from "../../../words/instant";
import type { IssueEvent } from "../terms";
import { trainOf, type IssueState } from "../work";
import { dropPushes, dropUnpushed, keepUnpushed, tickedTodos } from "./account";
import { takeRun } from "./evolve-run";
import { newAttempt, type Attempt } from "./state";

/** Edits the draft of an attempt, or returns the one that follows it. `item` has taken the event already. */
export function evolveAttempt(attempt: Attempt, event: IssueEvent, item: IssueState, at: Instant): Attempt {
  if (event.type === "item.started") {
    // The branch outlasts a restart, so the pushes that its ticked todos rest on are still needed.
    const pushes = attempt.pushes.filter(({ account }) => account.done.length > 0);
    // So is what it was built on, which shows whether it holds commits that the base has since lost.
    const baseCommits = attempt.origin === "theirs" ? [] : attempt.baseCommits;
    return { ...newAttempt(attempt.iteration), pushes, baseCommits };
  }
  if (event.type === "issue.reset") {
    const reopened = [...attempt.todos.reopened, ...tickedTodos(attempt)];
    return {
      ...newAttempt(attempt.iteration),
      todos: { added: [], done: [], reopened },
      drops: attempt.drops,
      // The branch is still there if a person accepted that its deletion did not show.
      baseCommits: attempt.baseCommits,
    };
  }
  if (isStepEvent(event)) takeStep(attempt, event, item);
  else takeFact(attempt, event, item, at);
  // After every event, since a run that is being cancelled hands in its changes once the issue is over.
  if (!isActive(item))
    dropUnpushed(
      attempt,
      "Work on this issue ended, and the agent's latest work was dropped before it was pushed.",
    );
  return attempt;
}

function takeStep(attempt: Attempt, event: StepEvent, { step, hold }: IssueState): void {
  // Today's planner records a drop before it plans a step. One that an older log went past is too old to tell of.
  if (event.type === "step.planned" && !hold && attempt.drops.length > 0)
    attempt.drops = attempt.drops.filter(({ status }) => status === "recorded");

  const command = "index" in event ? step?.plan.commands[event.index] : undefined;
  if (event.type === "run.ended" && command?.kind === "agent.run" && command.role === "implement") {
    takeRun(attempt, command, event.report);
    const merged = event.report.change?.mergeParent;
    if (merged) noteBase(attempt, merged);
  }
  if (event.type !== "command.started") return;
  if (command && "edits" in command && command.edits && attempt.unpushed) {
    const { done, ticked } = attempt.unpushed.account;
    const written = command.edits.flatMap((edit) => (edit.kind === "tick" ? edit.todos : []));
    ticked.push(...done.filter((todo) => written.includes(todo)));
  }
  if (command?.kind === "agent.run" && command.mergeParent) noteBase(attempt, command.mergeParent);
  if (command?.kind === "git.createBranch" && !attempt.branch) noteBase(attempt, command.sha);
}

function takeFact(attempt: Attempt, event: IssueEvent, item: IssueState, at: Instant): void {
  switch (event.type) {
    case "item.retried":
      attempt.runsWithoutProgress = 0;
      attempt.failedResolutions = 0;
      break;
    case "item.moved":
      if (event.stage === "landed") land(attempt, trainOf(item.work) !== null);
      break;
    case "item.finished":
      if (event.outcome === "merged") attempt.pushes = [];
      break;

    case "issue.taken":
      attempt.lane = event.lane;
      attempt.question = null;
      askForMore(attempt);
      break;
    case "issue.handedIn":
      attempt.isFinished = true;
      break;
    case "issue.pivoted":
      attempt.question = null;
      askForMore(attempt);
      break;
    case "issue.returned":
      attempt.feedback.push(...event.feedback);
      attempt.isReturned = true;
      askForMore(attempt);
      break;
    case "issue.todosAdded":
      attempt.todos.added.push(...event.todos);
      break;
    case "issue.bodyMirrored":
      attempt.pendingEdits = [];
      if (attempt.unpushed && !event.only) attempt.unpushed.account.edits = [];
      break;
    case "issue.rowDeferred":
      attempt.pendingEdits.push(event.row);
      break;
    case "issue.labelsRepaired":
      attempt.labelRepairs += 1;
      break;

    case "branch.adopted":
      attempt.branch = event.name;
      attempt.origin = event.origin ?? attempt.origin;
      attempt.base = event.base ?? attempt.base;
      break;
    case "branch.pushed":
      keepUnpushed(attempt);
      if (attempt.origin === "new") attempt.origin = "ours";
      break;
    case "branch.retargeted":
      retarget(attempt, event.base);
      break;
    case "branch.lostPushes":
      dropPushes(attempt, event.from, event.why, event.needsPerson);
      break;
    case "branch.baseSeen":
      noteBase(attempt, event.sha);
      break;
    case "branch.headSeen":
      attempt.head = { sha: event.sha, since: at };
      if (attempt.origin === "new") attempt.origin = "ours";
      break;

    case "work.replaced":
      dropUnpushed(
        attempt,
        `${event.by} was given the agent's unpushed edits, and has handed in other work in their place. What the agent said of them no longer counts.`,
      );
      break;
    case "work.dropped": {
      const first = attempt.drops.findIndex(({ status }) => status === "noticed");
      attempt.drops = attempt.drops.map((drop, index) =>
        index === first ? { ...drop, status: "recorded", marker: event.id } : drop,
      );
      break;
    }
    case "work.dropTold":
      attempt.drops.shift();
      break;
    case "work.reviewed":
      if (attempt.review.status === "open") attempt.review.verdicts.push(...event.verdicts);
      break;
    case "work.reviewEnded":
      attempt.review =
        attempt.review.status === "open" && !event.isSettled
          ? { status: "open", rounds: attempt.review.rounds + 1, verdicts: [] }
          : { status: "settled" };
      break;

    case "question.asked":
      attempt.question = { status: "unposted", id: event.id, text: event.text, isEarly: true };
      break;
    case "question.posted":
      if (attempt.question) attempt.question.status = "posted";
      break;
    case "question.answered":
      takeAnswer(attempt, event);
      break;
    default:
  }
}

/** Unpushed work may hold a merge of the old base, and only what people asked for is known to stand on the new one. */
function retarget(attempt: Attempt, base: string | null): void {
  dropUnpushed(attempt, "The pull request was given another base, so the agent's unpushed work was dropped.");
  attempt.base = base;
  attempt.baseCommits = [];
  attempt.feedback = attempt.feedback.filter(({ kind }) => kind === "person" || kind === "review");
  attempt.isFinished ||= attempt.feedback.length === 0;
}

/** An issue also comes back to `landed` when it gets off a train. */
function land(attempt: Attempt, isFromTrain: boolean): void {
  dropUnpushed(attempt, "The issue landed without the agent's unpushed work.");
  if (!isFromTrain) attempt.lane = null;
  attempt.feedback = [];
  attempt.head = null;
  attempt.isReturned = false;
  attempt.failedResolutions = 0;
}

function takeAnswer(attempt: Attempt, { by, text }: { by: string; text: string }): void {
  const { question } = attempt;
  if (!question) return;
  if (!question.isEarly)
    attempt.feedback.push({
      kind: "person",
      about: `${by}'s answer`,
      text: `Question: ${question.text}\n\nAnswer: ${text}`,
    });
  attempt.pendingEdits.push(
    { kind: "answered", id: question.id },
    { kind: "note", text: `${by} answered: ${text}` },
  );
  attempt.question = null;
}

/** What is not pushed yet stays unpushed, for the next run to build on. */
function askForMore(attempt: Attempt): void {
  attempt.isFinished = false;
  if (attempt.unpushed) attempt.unpushed.isFit = false;
}

function noteBase({ baseCommits }: Attempt, sha: string): void {
  if (!baseCommits.includes(sha)) baseCommits.push(sha);
}
