import { list } from "../../delivery/check-wording";
import type { Reversal } from "../../item/aftermath";
import { handledIds, isHandled, markHandled } from "../../item/handled";
import { outcomeOf } from "../../item/life";
import { asCourtesy } from "../../item/plan/courtesy";
import type { Feedback } from "../../rules/prompts/feedback";
import { paragraphs } from "../../rules/prompts/parts";
import { clip, code, fence } from "../../words/text/neutralise";
import { isAdopted, type IssueInput } from "./snapshot";
import { issueComment, issueStep } from "./step";
import type { IssueDecision, IssueEvent, IssueFact } from "./terms";
import { trainOf, type IssueState } from "./work";

/** A revert, by its pull request, that the issue has recorded; and one that it has acted on. */
const recordedId = handledIds("reverted");
const answeredId = handledIds("reopened");

const COMMENT_LOG_CHARACTERS = 40_000;

/** An issue that someone has started again since that merge only records it. */
export function decideReverted(state: IssueState, reversal: Reversal): IssueEvent[] {
  const { pull, revertPull } = reversal;
  const id = recordedId(String(revertPull));
  if (!state.token || isHandled(state, id)) return [];
  return [
    { type: "merge.reverted", pull, revertPull },
    markHandled(id),
    ...(state.work.delivery.pull === pull ? [{ type: "issue.recalled", reversal } as const] : []),
  ];
}

/** The revert that the issue has yet to act on. */
export function owedReversal(state: IssueState): Reversal | null {
  const reversal = state.work.recall?.reversal;
  return reversal && !isHandled(state, answeredId(String(reversal.revertPull))) ? reversal : null;
}

/** An issue that left its train just as that merged has gone on since, so it is only told of the revert. */
export function planTellRevert(input: IssueInput): IssueDecision | null {
  const { snapshot, state } = input;
  const reversal = owedReversal(state);
  if (reversal?.train === undefined || reversal.train === trainOf(state.work)) return null;
  if (outcomeOf(state) === "abandoned") return null;
  const { pull, revertPull, train } = reversal;
  const id = answeredId(String(revertPull));
  const body = paragraphs(
    whatHappened(reversal),
    `This issue had left train ${train} by then, so its later work is not affected.`,
  );
  const step = issueStep(input, {
    transition: "reopen",
    summary: `Say that #${pull} was reverted`,
    commands: [
      issueComment(snapshot, { marker: `reverted-${revertPull}`, body, about: "why it was reverted" }),
    ],
    facts: [markHandled(id)],
  });
  return asCourtesy(state, [id], step);
}

function whatHappened({ pull, revertPull, base, checks, failures, isShared }: Reversal): string {
  return paragraphs(
    `#${pull} was reverted in #${revertPull}, because ${list(checks.map(code))} failed on ${code(base)} once ${isShared ? "its train" : "it"} had merged.`,
    fence(clip(failures.map(({ text }) => text).join("\n\n"), COMMENT_LOG_CHARACTERS)),
  );
}

/**
 * Reopens the issue and sends it back to an agent. One that a person abandoned is only reopened, and the
 * author of an adopted pull request is only told.
 */
export function planReverted(input: IssueInput): IssueDecision | null {
  const { snapshot, state } = input;
  const reversal = owedReversal(state);
  if (!reversal) return null;
  const { issue } = snapshot;
  const { pull, revertPull, failures } = reversal;
  const isTheirs = isAdopted(snapshot);
  const restarts = !isTheirs && outcomeOf(state) !== "abandoned";
  const id = answeredId(String(revertPull));
  const body = paragraphs(
    `${isTheirs ? `@${issue.author.login}: ` : ""}${whatHappened(reversal)}`,
    isTheirs && "To bring the change back, open a new pull request.",
    restarts && "An agent takes this up again, with that log and the reverted change.",
    !isTheirs &&
      !restarts &&
      "Work on this issue was abandoned, so no agent takes it up. `/lfg` starts it again.",
  );
  const restart: IssueFact[] = [
    { type: "issue.reopened" },
    { type: "item.started", by: "checkweigh" },
    { type: "item.moved", stage: "ready" },
    { type: "issue.returned", feedback: [whereToStart(reversal), ...failures] },
  ];
  const step = issueStep(input, {
    transition: "reopen",
    summary: `${isTheirs ? "Tell its author" : "Reopen the issue"}: #${pull} was reverted`,
    status: restarts || isTheirs ? "Ready" : "Backlog",
    commands: [
      !isTheirs && issue.state === "closed" && { kind: "github.reopenIssue", issue: issue.number },
      issueComment(snapshot, { marker: `reverted-${revertPull}`, body, about: "why it was reverted" }),
    ],
    history: { icon: "blocked", action: `Reverted in #${revertPull}` },
    facts: [markHandled(id), ...(restarts ? restart : [])],
  });
  // An issue that cannot be reopened goes to the inbox, as any refused step does.
  return isTheirs ? asCourtesy(state, [id], step) : step;
}

function whereToStart({ pull, base, from, to, isShared }: Reversal): Feedback {
  const text = paragraphs(
    `This issue's work was merged as #${pull} and then reverted, because checks failed on ${base} once it was there. None of it is in the code now, whatever the todos say.`,
    `Start from the reverted change, which this puts back:\n\ngit diff --binary ${from} ${to} | git apply --3way`,
    isShared && "That change holds other issues' work too. Keep only what belongs to this issue.",
    `Then make it pass together with what ${base} holds now.`,
  );
  return { kind: "checks", about: "the revert of its merge", text };
}
