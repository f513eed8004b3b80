import { isHandled, recordId } from "../../../item/handled";
import type { Command } from "../../../rules/commands/catalog";
import { short } from "../../../rules/commands/fields";
import { markerOf } from "../../../rules/marks/markers";
import { paragraphs } from "../../../rules/prompts/parts";
import { hashOf } from "../../../words/hash";
import type { Comment } from "../../../words/snapshot/people";
import type { PullRequest } from "../../../words/snapshot/pull";
import { clip, code, neutralise, neutraliseLine } from "../../../words/text/neutralise";
import type { OnBranch } from "../snapshot";
import { issueComment } from "../step";
import { testsLine } from "./pull-tests";

/** The description of someone's pull request is theirs, so what an agent did to it goes in a comment. */
export function accountOfWork(input: OnBranch): Command | null {
  const { snapshot, state, branch } = input;
  const { feedback, summaries, iteration, lane, pushes } = state.work.attempt;
  const causes = new Set(feedback.filter(({ threadId }) => !threadId).map(({ about }) => about));
  if (lane || causes.size === 0) return null;
  const isOurs = pushes.at(-1)?.tree === branch.head.tree;
  const body = paragraphs(
    `An agent worked on ${neutraliseLine([...causes].join(", "))}. The branch is at ${short(branch.head.sha)}.`,
    neutralise(summaries.at(-1) ?? ""),
    isOurs && testsLine(input, branch.head.tree),
  );
  return issueComment(snapshot, {
    marker: `work-${state.token}-${iteration}`,
    body,
    about: "what the agent did",
  });
}

export function threadReplies({ state, branch }: OnBranch, pull: PullRequest): Command[] {
  const { feedback, summaries, iteration, lane } = state.work.attempt;
  const who = lane?.by ?? "The agent";
  const summary = lane ? null : summaries.at(-1);
  const isAwaited = (comment: Comment): boolean => !markerOf(comment) && isHandled(state, recordId(comment));
  return pull.threads
    .filter(({ id }) => feedback.some(({ threadId }) => threadId === id))
    .map(({ id, path, comments }): Command => {
      const isChanged = feedback.some(({ threadId, head }) => threadId === id && head !== branch.head.sha);
      const answer = feedback.findLast(({ threadId, answer }) => threadId === id && answer)?.answer;
      const outcome = isChanged
        ? `${who} worked on this; see ${short(branch.head.sha)}.`
        : `${who} looked at this and changed nothing.`;
      // What was pushed is our word, and the rest is the agent's.
      const pushed = isChanged
        ? `The branch is now at ${short(branch.head.sha)}.`
        : "The branch is unchanged.";
      // An earlier reply has the same name if no run came between, or if the database is new and counts from 0 again.
      const name = `thread-${hashOf(id).slice(0, 8)}-${iteration}`;
      const isTaken = comments.some(
        (reply) => markerOf(reply) === name && comments.slice(comments.indexOf(reply)).some(isAwaited),
      );
      const marker = isTaken ? `${name}-${hashOf(comments.findLast(isAwaited)?.id).slice(0, 8)}` : name;
      const body = answer
        ? paragraphs(neutralise(answer), pushed)
        : paragraphs(outcome, summary && neutralise(clip(summary, 2000)));
      if (!pull.hasDraftReview)
        return { kind: "github.replyToThread", threadId: id, marker, about: path, body };
      const heading = `On the thread about ${code(path)}, where a reply would join this account's unsubmitted review:`;
      return {
        kind: "github.comment",
        issue: pull.number,
        marker,
        about: path,
        body: paragraphs(heading, body),
      };
    });
}
