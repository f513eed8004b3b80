import { reactionTo, reviewCommands } from "../../delivery/review-commands";
import { handledIds, isHandled, markHandled, recordId } from "../../item/handled";
import { isActive } from "../../item/life";
import { asCourtesy } from "../../item/plan/courtesy";
import { wait } from "../../item/plan/plan";
import { planRuns } from "../../item/runs/launch";
import { noSetbacks } from "../../item/setbacks";
import { replyWhyNot, type Replier } from "../../item/slash/refuse";
import type { Slash } from "../../item/slash/slash";
import { askPrompt } from "../../rules/prompts/ask";
import { paragraphs } from "../../rules/prompts/parts";
import { resultOf, type RunRecord } from "../../rules/runs/report";
import type { IssueReading } from "../../words/snapshot/issue";
import { clip, neutralise } from "../../words/text/neutralise";
import { notStarted } from "./adopted";
import { issueTextOf } from "./intake/text";
import { mentionsOf } from "./mentions";
import { labelledRunner } from "./routing";
import { baseOf, isAdopted, pullOf, type IssueInput } from "./snapshot";
import { issueStep } from "./step";
import type { IssueDecision, IssueTerms } from "./terms";
import type { IssueState } from "./work";

/** A question that has had its reaction, and the run that was to answer one. */
const seenId = handledIds("seen");
const askedId = handledIds("asked");

const LONGEST_ANSWER = 55_000;

/** A writer's `/ask`: a reaction, one read-only run and its answer. Nothing else about the item changes. */
export function planAsk(input: IssueInput, slash: Slash, replier: Replier<IssueTerms>): IssueDecision {
  const { snapshot, state } = input;
  const { comment, text } = slash;
  if (!text)
    return replyWhyNot(slash, "say what you want to know, as in `/ask why is this needed?`.", replier);
  if (isAdopted(snapshot) && !isActive(state)) return replyWhyNot(slash, notStarted(snapshot), replier);

  const run = state.runs.find(({ id }) => isHandled(state, askedId(`${comment.id}-${id}`)));
  if (run) return tellAnswer(input, slash, run, replier);
  const seen = seenId(comment.id);
  if (isHandled(state, seen)) return lookInto(input, slash, replier);
  return asCourtesy(
    state,
    [seen],
    issueStep(input, {
      transition: "acceptAsk",
      summary: `Take /ask from ${comment.author.login}`,
      commands: [reactionTo(slash, pullOf(input))],
      facts: [markHandled(seen)],
    }),
  );
}

/** Someone is waiting for an answer, so it goes first in the queue. */
export function isAsked({ issue, pull }: IssueReading, state: IssueState): boolean {
  return [...issue.comments, ...(pull ? [...pull.comments, ...reviewCommands(pull)] : [])].some(
    (comment) => isHandled(state, seenId(comment.id)) && !isHandled(state, recordId(comment)),
  );
}

function lookInto(input: IssueInput, slash: Slash, replier: Replier<IssueTerms>): IssueDecision {
  const { snapshot, state } = input;
  const { comment, text } = slash;
  const thread = pullOf(input)?.threads.find(({ comments }) => comments.includes(comment));
  const place = thread ? `, on ${thread.path}${thread.line ? `:${thread.line}` : ""}` : "";
  const prompt = askPrompt(issueTextOf(input), {
    question: `${comment.author.login}${place}: ${text}`,
    since: snapshot.comparison?.mergeBase ?? null,
    summary: state.work.attempt.summaries.at(-1) ?? null,
    standing: state.setAside?.wait?.summary ?? null,
  });
  const base = snapshot.branch?.head.sha ?? baseOf(snapshot).sha;
  // People ask most when the work is stuck, so its failures do not stand in the way. The budgets do.
  const decision = planRuns<IssueTerms>(
    { ...input, state: { ...state, setbacks: noSetbacks() } },
    {
      transition: "lookInto",
      summary: `Look into ${comment.author.login}'s question`,
      runs: [{ role: "research", base, prompt, runner: labelledRunner(input) }],
      mentions: mentionsOf(input, [text]),
      build(draft) {
        const [run] = draft.commands ?? [];
        const facts =
          run && run.kind === "agent.run" ? [markHandled(askedId(`${comment.id}-${run.id}`))] : [];
        return issueStep(input, { ...draft, facts });
      },
    },
  );
  if (decision.kind === "wait") {
    return decision.wait.reason === "agent"
      ? wait({ ...decision.wait, subject: comment.id, isAside: true })
      : replyWhyNot(slash, `no agent can run. ${neutralise(decision.wait.summary)}`, replier);
  }
  if (decision.kind === "plan" && decision.plan.transition !== "lookInto")
    return replyWhyNot(slash, "this issue has used up its runs or its budget.", replier);
  return asCourtesy(state, [recordId(comment)], decision);
}

function tellAnswer(
  input: IssueInput,
  slash: Slash,
  run: RunRecord,
  replier: Replier<IssueTerms>,
): IssueDecision {
  const { comment, text } = slash;
  const result = run.report && resultOf("research", run.report);
  if (!result)
    return replyWhyNot(slash, "the agent gave no answer. Its receipt on the dashboard says why.", replier);
  const question = neutralise(clip(text, 500)).replace(/^/gm, "> ");
  const body = paragraphs(question, neutralise(clip(result.answer, LONGEST_ANSWER)));
  return asCourtesy(
    input.state,
    [recordId(comment)],
    issueStep(input, {
      transition: "tellAnswer",
      summary: `Answer ${comment.author.login}'s question`,
      commands: [replier.comment({ marker: `answer-${run.id}`, body, about: "the agent's answer" })],
      facts: [markHandled(recordId(comment))],
    }),
  );
}
