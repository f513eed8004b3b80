import type { Stamp } from "../../words/decider";
import type { ItemEvent } from "../../item/events";
import type { ItemState } from "../../item/state";
import { evolveProposal, type ProposalEvent } from "../../rules/proposal/proposal";
import { dropPushes, dropUnpushed, keepUnpushed, tickedTodos } from "./attempt/account";
import { takeRun } from "./attempt/evolve-run";
import { NO_WORK, type IssueWork } from "./work";

function isProposalEvent(event: ItemEvent): event is ProposalEvent {
  return event.type.startsWith("proposal.");
}

/** Edits a draft of the state. */
export function evolveIssue(state: ItemState<IssueWork>, event: ItemEvent, { at }: Stamp): void {
  const { work } = state;
  const command = "index" in event ? state.step?.plan.commands[event.index] : undefined;
  if (isProposalEvent(event)) work.proposal = evolveProposal(work.proposal, event);

  switch (event.type) {
    case "item.started":
      // The branch outlasts a restart, and so must what tells which ticks rest on it.
      beginAfresh(state, {
        phases: work.phases,
        pushes: work.pushes.filter(({ account }) => account.done.length > 0),
      });
      break;
    case "issue.reset":
      beginAfresh(state, {
        pinned: work.pinned,
        parent: work.parent,
        direction: work.direction,
        proposal: work.proposal,
        todos: { added: [], done: [], reopened: [...work.todos.reopened, ...tickedTodos(work)] },
        drops: work.drops,
      });
      break;
    case "item.retried":
      Object.assign(work, { runsWithoutProgress: 0, failedResolutions: 0 });
      break;
    case "issue.taken":
      Object.assign(work, { lane: event.lane, question: null });
      askForMore(work);
      break;
    case "issue.handedIn":
      work.isFinished = true;
      break;
    case "issue.boarded":
      work.train = event.train;
      break;
    case "item.moved":
      if (event.stage === "landed") dropUnpushed(work, "The issue landed without the agent's unpushed work.");
      if (event.stage === "landed" && work.train === null) Object.assign(work, { landedAt: at, lane: null });
      if (event.stage !== "bundled") work.train = null;
      if (event.stage === "landed")
        Object.assign(work, { feedback: [], head: null, isReturned: false, failedResolutions: 0 });
      break;
    case "item.finished":
      if (event.outcome === "merged") work.pushes = [];
      break;
    case "step.planned":
      // The planner records a drop before it plans a step. One that a log goes on without is long past telling.
      if (!state.hold && work.drops.length > 0) work.drops = work.drops.filter(({ id }) => id !== null);
      break;
    case "command.started":
      if (command?.kind === "github.editBody" && work.unpushed) {
        const { done, ticked } = work.unpushed.account;
        const written = command.edits.flatMap((edit) => (edit.kind === "tick" ? edit.todos : []));
        ticked.push(...done.filter((todo) => written.includes(todo)));
      }
      if (command?.kind === "agent.run" && state.stage === "assigned") state.stage = "working";
      if (command?.kind === "agent.run" && command.mergeParent) noteBase(work, command.mergeParent);
      if (command?.kind === "git.createBranch" && !work.branch) noteBase(work, command.sha);
      break;
    case "command.ended":
      if (command?.kind === "github.openPull" && event.made) work.pull = Number(event.made);
      if (command?.kind === "github.closePull" && state.step?.plan.transition !== "finish") work.pull = null;
      break;
    case "run.ended":
      if (command?.kind === "agent.run" && command.role === "implement") takeRun(work, command, event.report);
      break;

    case "issue.requested":
      work.request = { by: event.by };
      break;
    case "issue.pinned":
      work.pinned = { title: event.title, body: event.body, at: event.at };
      work.parent = event.parent;
      work.askedAt ??= event.at;
      break;
    case "issue.pivoted":
      work.direction = event.direction;
      if (state.stage === "proposing") work.proposal = NO_WORK.proposal;
      work.question = null;
      askForMore(work);
      state.unread = [];
      break;
    case "issue.split":
      work.phases = { id: event.id, list: event.phases };
      break;
    case "issue.phasesClosed":
      work.phases = null;
      break;
    case "issue.todosAdded":
      work.todos.added.push(...event.todos);
      break;
    case "issue.bodyMirrored":
      work.pendingEdits = [];
      if (work.unpushed && !event.only) work.unpushed.account.edits = [];
      break;
    case "issue.labelsRepaired":
      work.labelRepairs += 1;
      break;
    case "issue.returned":
      work.feedback.push(...event.feedback);
      work.isReturned = true;
      state.queued = null;
      askForMore(work);
      break;

    case "branch.adopted":
      Object.assign(work, { branch: event.name, pull: event.pull });
      break;
    case "branch.pushed":
      keepUnpushed(work);
      break;
    case "branch.lostPushes":
      dropPushes(work, event.from, event.why, event.needsPerson);
      break;
    case "work.replaced":
      dropUnpushed(
        work,
        `${event.by} was given the agent's unpushed edits, and has handed in other work in their place. What the agent said of them no longer counts.`,
      );
      break;
    case "work.dropped":
      Object.assign(work.drops.find(({ id }) => id === null) ?? {}, { id: event.id });
      break;
    case "work.dropTold":
      work.drops.shift();
      break;
    case "branch.baseSeen":
      noteBase(work, event.sha);
      break;
    case "branch.headSeen":
      work.head = { sha: event.sha, since: at };
      work.wasBaseRed = false;
      break;

    case "question.posted":
      if (work.question) work.question.isPosted = true;
      break;
    case "question.answered":
      if (!work.question) break;
      work.feedback.push({
        kind: "person",
        about: `${event.by}'s answer`,
        text: `Question: ${work.question.text}\n\nAnswer: ${event.text}`,
      });
      work.pendingEdits.push(
        { kind: "answered", id: work.question.id },
        { kind: "note", text: `${event.by} answered: ${event.text}` },
      );
      work.question = null;
      break;

    case "work.reviewed":
      work.review.verdicts.push(...event.verdicts);
      break;
    case "work.reviewEnded":
      work.review = { rounds: work.review.rounds + 1, verdicts: [], isSettled: event.isSettled };
      break;
    case "checks.appeared":
      work.hasHadChecks = true;
      break;
    case "checks.judged":
      work.checksGap = event.gap;
      break;
    case "checks.rerun":
      Object.assign(work, { rerunHead: event.head, wasBaseRed: false });
      break;
    case "checks.baseRed":
      work.wasBaseRed = true;
      break;
    default:
  }
  // After every event, since a run that is being cancelled hands in its changes once the issue is over.
  if (state.outcome)
    dropUnpushed(
      state.work,
      "Work on this issue ended, and the agent's latest work was dropped before it was pushed.",
    );
}

/** What is not pushed yet stays unpushed, for the next run to build on. */
function askForMore(work: IssueWork): void {
  work.isFinished = false;
  if (work.unpushed) work.unpushed.isFit = false;
}

function noteBase({ baseCommits }: IssueWork, sha: string): void {
  if (!baseCommits.includes(sha)) baseCommits.push(sha);
}

/** Iterations go on counting, since the history table tells its rows apart by them. */
function beginAfresh(state: ItemState<IssueWork>, kept: Partial<IssueWork>): void {
  const { iteration } = state.work;
  state.work = { ...NO_WORK, ...kept, iteration, firstIteration: iteration };
  state.extensions.iterations = 0;
}
