import { reactionTo, reviewCommands } from "../../delivery/review-commands";
import { markHandled, recordId } from "../../item/handled";
import { isActive } from "../../item/life";
import { standingRejection } from "../../item/plan/rejection";
import { refuseOutsider, replyWhyNot, type Replier } from "../../item/slash/refuse";
import { isVerdict, pendingSlashes, type Slash, type SlashName } from "../../item/slash/slash";
import { answerMistyped, findMistyped } from "../../item/slash/mistyped";
import type { Command } from "../../rules/commands/catalog";
import { decideProposal } from "../../rules/proposal/proposal";
import type { Comment } from "../../words/snapshot/people";
import { notStarted, whyNotAdopt } from "./adopted";
import { planAsk } from "./ask";
import { tickedTodos } from "./attempt/account";
import { havePhasesStarted } from "./intake/phases";
import { pin, startFacts } from "./intake/start";
import { CHANGED_SINCE, mayBeUnread } from "./intake/untaken-edits";
import { labelCommands } from "./labels";
import { commentsOf, isAdopted, pullOf, type IssueInput, type IssueObservation } from "./snapshot";
import { statusOfStage } from "./stages";
import { issueStep, type IssueDraft } from "./step";
import type { IssueDecision, IssueFact, IssueTerms } from "./terms";
import type { IssueState } from "./work";

type IssueSlash = Slash<SlashName<"issue">>;

export function slashesOf(input: IssueObservation): IssueSlash[] {
  const { snapshot, state, now } = input;
  // On someone's pull request the other words may be meant for another bot.
  const isOurs = ({ name }: IssueSlash): boolean =>
    !isAdopted(snapshot) || isActive(state) || ["lfg", "fix", "ask"].includes(name);
  const pull = pullOf(input);
  const inReviews = pull && state.token ? reviewCommands(pull) : [];
  return pendingSlashes("issue", [...commentsOf(input), ...inReviews], state, now).filter(
    (slash) => (!isVerdict(slash) || inReviews.includes(slash.comment)) && isOurs(slash),
  );
}

export function planSlash(input: IssueInput): IssueDecision | null {
  // A question waits while the pull request is in the merge queue, where the item must be free to take it out.
  const slashes = slashesOf(input).filter(({ name }) => name !== "ask" || !pullOf(input)?.isQueued);
  // A command that waits at the gate, or for an agent, must not keep a later one from being heard.
  const slash =
    slashes.find(({ name }) => name !== "reset" && name !== "ask") ??
    slashes.find(({ name }) => name === "ask") ??
    slashes[0];
  if (!slash) return isActive(input.state) ? planUnknown(input) : null;
  const { name, comment } = slash;
  const replier = replierTo(input, comment);
  if (!comment.author.canWrite) return refuseOutsider(slash, slashes, replier, input.snapshot.repository);
  if (name === "ask") return planAsk(input, slash, replier);
  const effect = effectOf(slash, input);
  if (typeof effect === "string") return replyWhyNot(slash, effect, replier);

  const decision = issueStep(input, {
    transition: name === "reset" ? "reset" : "acceptCommand",
    summary: `Take /${name} from ${comment.author.login}`,
    ...effect,
    commands: [reactionTo(slash, pullOf(input)), ...(effect.commands ?? [])],
    facts: [markHandled(recordId(comment)), ...(effect.facts ?? [])],
  });
  const rejection = decision.kind === "plan" && standingRejection(input.state.rejections, decision.plan);
  return rejection ? replyWhyNot(slash, `${rejection.by} rejected it.`, replier) : decision;
}

function planUnknown(input: IssueInput): IssueDecision | null {
  const mistyped = findMistyped(commentsOf(input), input.state);
  return mistyped && answerMistyped(mistyped, replierTo(input, mistyped.comment));
}

/** A reply goes where the comment was made: on the issue, on its pull request, or in a thread. */
function replierTo(input: IssueInput, comment: Comment): Replier<IssueTerms> {
  const pull = pullOf(input);
  const issue =
    pull && !input.snapshot.issue.comments.includes(comment) ? pull.number : input.snapshot.issue.number;
  const thread = !pull?.hasDraftReview && pull?.threads.find(({ comments }) => comments.includes(comment));
  return {
    state: input.state,
    comment: (message) =>
      thread
        ? { kind: "github.replyToThread", threadId: thread.id, ...message, about: thread.path }
        : { kind: "github.comment", issue, ...message },
    build: (draft) => issueStep(input, draft),
  };
}

/** What the command does, or why it cannot be done. */
function effectOf({ name, text, comment }: IssueSlash, input: IssueInput): Partial<IssueDraft> | string {
  const { state, snapshot } = input;
  const { login } = comment.author;
  if (name === "lfg" && snapshot.issue.state === "open" && mayBeUnread(input, comment.createdAt))
    return CHANGED_SINCE;
  if (name === "lfg" && !isActive(state)) {
    if (snapshot.issue.state === "closed") return "this issue is closed. Reopen it first.";
    return whyNotAdopt(snapshot) ?? { facts: startFacts(input, login, comment.createdAt) };
  }
  if (!isActive(state)) return notStarted(snapshot);

  const status = statusOfStage(state.stage);
  switch (name) {
    case "lfg":
      return { status, facts: [pin(input, comment.createdAt), { type: "item.retried" }] };
    case "retry":
      return { status, facts: [{ type: "item.retried" }] };
    case "stop":
      if (havePhasesStarted(input)) return referToPhases(input, "Stop");
      return {
        status: "Blocked",
        facts: [
          { type: "item.parked", summary: `Stopped by ${login}. /retry goes on.`, needsAttention: false },
        ],
      };
    case "fix": {
      if (!text) return "say what to change, as in `/fix add a changelog entry`.";
      if (state.stage === "phases") return referToPhases(input, "Say it on one of");
      const facts: IssueFact[] = [
        { type: "issue.amended", by: login, text },
        ...answersWhatWaits(state, login, text),
        { type: "issue.returned", feedback: [{ kind: "person", about: `a request from ${login}`, text }] },
        { type: "item.retried" },
      ];
      return ["landed", "bundled"].includes(state.stage) ? { to: "ready", facts } : { status, facts };
    }
    case "pivot": {
      if (!text) return "say where to go, as in `/pivot use the existing parser`.";
      if (state.stage === "phases") return referToPhases(input, "Pivot");
      const feedback: IssueFact = {
        type: "issue.returned",
        feedback: [{ kind: "person", about: `a new direction from ${login}`, text }],
      };
      const facts: IssueFact[] = [{ type: "issue.pivoted", direction: text }, { type: "item.retried" }];
      return ["landed", "bundled"].includes(state.stage)
        ? { to: "ready", facts: [...facts, feedback] }
        : { status, facts };
    }
    case "ask":
    case "approve":
    case "reject":
      return "say it in the conversation, not in a review thread.";
    case "reset":
      if (isAdopted(snapshot)) return "the branch is not Checkweigh's to throw away.";
      if (snapshot.branch?.isTargeted) return "another open pull request uses this branch.";
      return state.work.attempt.branch ? reset(input) : "there is no work to throw away yet.";
  }
}

/** A request also answers the agent's question, and has a waiting proposal revised, so that what is approved covers it. */
function answersWhatWaits({ work }: IssueState, by: string, text: string): IssueFact[] {
  if (work.attempt.question) return [{ type: "question.answered", by, text }];
  const { proposal } = work.intake;
  const declined = decideProposal(proposal, {
    type: "decline",
    hash: proposal.revisions.at(-1)?.hash ?? "",
    by,
    feedback: text,
  });
  return "refused" in declined ? [] : declined;
}

/** Each phase is an item of its own, and hears only what is said on it. */
function referToPhases({ snapshot }: IssueInput, verb: string): string {
  const open = snapshot.issue.subIssues
    .filter(({ state }) => state === "open")
    .map(({ number }) => `#${number}`);
  return `this issue is split into phases. ${verb} those${open.length > 0 ? `: ${open.join(", ")}` : ""}.`;
}

function reset(input: IssueInput): Partial<IssueDraft> {
  const { branch, comparison } = input.snapshot;
  const { work } = input.state;
  const ticked = tickedTodos(work.attempt);
  const discard: Command[] = branch
    ? [
        {
          kind: "git.deleteBranch",
          branch: branch.name,
          sha: branch.head.sha,
          losesWork: comparison?.ahead !== 0,
        },
      ]
    : [];
  return {
    summary: "Throw the work away and start again",
    to: "ready",
    commands: [
      branch &&
        pullOf(input)?.state === "open" && { kind: "github.closePull", head: branch.name, losesWork: true },
      ...discard,
      ...labelCommands(input, [], "keep"),
      { kind: "git.removeWorktree" },
    ],
    edits: ticked.length > 0 ? [{ kind: "untick", todos: ticked }] : [],
    history: {
      icon: "iterate",
      action: work.attempt.unpushed ? "Reset, which dropped the agent's unpushed work" : "Reset",
    },
    facts: [{ type: "issue.reset" }, { type: "item.retried" }],
  };
}
