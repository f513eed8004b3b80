import { standingReviews } from "../../../delivery/reviews";
import { behindBase } from "../../../delivery/update";
import { isHandled, recordId } from "../../../item/handled";
import type { Command } from "../../../rules/commands/catalog";
import { short } from "../../../rules/commands/fields";
import { descriptionMarker } from "../../../rules/marks/description";
import { markerOf } from "../../../rules/marks/markers";
import { paragraphs } from "../../../rules/prompts/parts";
import { hashOf } from "../../../words/hash";
import type { Comment } from "../../../words/snapshot/people";
import type { PullRequest } from "../../../words/snapshot/pull";
import { hasName } from "../../../words/text/names";
import { clip, code, neutralise, neutraliseLine } from "../../../words/text/neutralise";
import { labelCommands } from "../labels";
import { baseOf, isAdopted, pullOf, type OnBranch } from "../snapshot";
import { issueComment, issueStep } from "../step";
import type { IssueDecision } from "../terms";
import { pullTitles } from "./commit-message";
import { finding } from "./preflight";
import { openPull } from "./publish";
import { testsLine } from "./pull-tests";
import { pullBlock } from "./pull-text";

/** Hands the work over for review, and frees the agent. */
export function planLand(input: OnBranch): IssueDecision {
  const { snapshot, state, policy, branch, comparison } = input;
  const pull = pullOf(input);
  const isTheirs = isAdopted(snapshot);
  if (comparison.ahead === 0 && !isTheirs) return landEmpty(input);
  if (!pull)
    return issueStep(input, {
      transition: "openPull",
      summary: "Open a pull request",
      commands: [openPull(input, false)],
    });

  const description = pullBlock(input);
  const reviewers = reviewersToAsk(input, pull);
  const base = baseOf(snapshot).name;
  return issueStep(input, {
    transition: "land",
    summary: `Land #${pull.number} for review`,
    to: "landed",
    commands: [
      isTheirs
        ? accountOfWork(input)
        : descriptionMarker(pull.body) !== description.marker && {
            kind: "github.describePull",
            pull: pull.number,
            ...description,
            ...newTitle(input, pull),
          },
      ...threadReplies(input, pull),
      pull.isDraft &&
        !isTheirs && { kind: "github.setDraft", pull: pull.number, nodeId: pull.nodeId, draft: false },
      // Asking a team takes a permission of its own, and a refusal would be of the whole request.
      ...[
        reviewers.filter((name) => !name.includes("/")),
        reviewers.filter((name) => name.includes("/")),
      ].map(
        (names): Command | false =>
          names.length > 0 && { kind: "github.requestReviews", pull: pull.number, reviewers: names },
      ),
      ...labelCommands(input, [policy.labels.review], "remove"),
    ],
    findings: comparison.behind > 0 ? [behindBase(comparison.behind, base)] : [],
    notes: state.agent ? [`${state.agent} is free for other work.`] : [],
    history: { icon: "success", action: `Landed as #${pull.number}`, sha: branch.head.sha },
    facts: [{ type: "agent.freed" }],
  });
}

/** The description of someone's pull request is theirs, so what an agent did to it goes in a comment. */
function accountOfWork(input: OnBranch): Command | null {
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

/** A title that a person has changed stays. */
function newTitle(input: OnBranch, pull: PullRequest): { title?: string } {
  const titles = pullTitles(input);
  return titles.slice(0, -1).includes(pull.title) && pull.title !== titles.at(-1)
    ? { title: titles.at(-1) }
    : {};
}

/** The policy's reviewers the first time, and afterwards whoever asked for changes. */
function reviewersToAsk({ policy, snapshot }: OnBranch, pull: PullRequest): string[] {
  const reviews = standingReviews(pull);
  const fresh = (isAdopted(snapshot) ? [] : policy.reviewers).filter(
    (name) =>
      !hasName(
        reviews.map(({ author }) => author.login),
        name,
      ),
  );
  const objectors = reviews
    .filter(({ state, author }) => state === "changesRequested" && !author.isBot)
    .map(({ author }) => author.login);
  return [...fresh, ...objectors].filter(
    (name) =>
      !hasName(
        pull.requestedReviewers.map((asked) => asked.name),
        name,
      ),
  );
}

function threadReplies({ state, branch }: OnBranch, pull: PullRequest): Command[] {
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

function landEmpty(input: OnBranch): IssueDecision {
  const { snapshot, state, policy, branch } = input;
  const summary = state.work.attempt.summaries.at(-1);
  const body = paragraphs("The agent found nothing to change.", summary && neutralise(clip(summary, 10_000)));
  return issueStep(input, {
    transition: "landEmpty",
    summary: "Land with no commits, and close the issue",
    to: "closed",
    commands: [
      issueComment(snapshot, {
        marker: `empty-${state.token}-${state.work.attempt.iteration}`,
        body,
        about: "nothing needed changing",
      }),
      { kind: "github.closeIssue", issue: snapshot.issue.number, as: "completed" },
      ...labelCommands(input, [], "remove"),
      snapshot.branch && {
        kind: "git.deleteBranch",
        branch: branch.name,
        sha: branch.head.sha,
        losesWork: false,
      },
      { kind: "git.removeWorktree" },
    ],
    findings: [finding({ code: "noCommits" }, policy)],
    notes: summary ? [`The agent says: ${clip(summary, 2000)}`] : [],
    history: { icon: "success", action: "Closed with no change" },
    restsOn: { branch: branch.name, ...(snapshot.branch && { head: branch.head.sha }) },
    facts: [{ type: "item.finished", outcome: "completed", notice: null }],
  });
}
