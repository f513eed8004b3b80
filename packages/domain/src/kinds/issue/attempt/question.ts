import { record, wait } from "../../../item/plan/plan";
import { slashWordOf } from "../../../item/slash/slash";
import { markerOf } from "../../../rules/marks/markers";
import { paragraphs } from "../../../rules/prompts/parts";
import { refusedHostFindings } from "../../../rules/runs/refusals";
import { isAfter } from "../../../words/instant";
import { clip, neutralise } from "../../../words/text/neutralise";
import { labelCommands } from "../labels";
import { commentsOf, conversationsOf, type IssueInput } from "../snapshot";
import { issueComment, issueStep } from "../step";
import type { IssueDecision } from "../terms";
import type { Question } from "./state";

export function planQuestion(input: IssueInput, { status, id, text }: Question): IssueDecision {
  const marker = `question-${id}`;
  const refused = refusedHostFindings(input.state.runs.filter((run) => run.id === id));
  const shown = paragraphs(text, ...refused.map(({ message }) => message));
  if (status === "unposted") {
    const body = `The agent has a question:\n\n${neutralise(shown)}\n\nA reply here from anyone with write access resumes the work.`;
    return issueStep(input, {
      transition: "ask",
      summary: "Ask the agent's question",
      status: "Blocked",
      commands: [
        issueComment(input.snapshot, { marker, body, about: "the agent's question" }),
        ...labelCommands(input, [], "keep"),
      ],
      edits: [{ kind: "ask", id, text }],
      history: { icon: "blocked", action: "Asked a question" },
      facts: [{ type: "question.posted" }],
    });
  }

  const places = conversationsOf(input);
  const asked = commentsOf(input).find((comment) => markerOf(comment) === marker);
  // If our comment was deleted, the question is still in the body, and dates from its run.
  const since = asked?.createdAt ?? input.state.runs.find((run) => run.id === id)?.endedAt ?? input.now;
  const answer = places
    .flatMap(({ comments }) =>
      asked && comments.includes(asked)
        ? comments.slice(comments.indexOf(asked))
        : comments.filter(({ createdAt }) => isAfter(createdAt, since)),
    )
    .find(
      (comment) =>
        comment.author.canWrite && !comment.author.isBot && !markerOf(comment) && !slashWordOf(comment.body),
    );
  if (answer)
    return record({ type: "question.answered", by: answer.author.login, text: clip(answer.body, 20_000) });
  return wait({
    reason: "question",
    summary: shown,
    patienceMs: null,
    subject: id,
    ask: { kind: "question", verbs: ["answer", "abandon"] },
  });
}
