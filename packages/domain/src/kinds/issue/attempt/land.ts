import { standingReviews } from "../../../delivery/reviews";
import { behindBase } from "../../../delivery/update";
import type { Command } from "../../../rules/commands/catalog";
import { descriptionMarker } from "../../../rules/marks/description";
import { paragraphs } from "../../../rules/prompts/parts";
import type { PullRequest } from "../../../words/snapshot/pull";
import { hasName } from "../../../words/text/names";
import { clip, neutralise } from "../../../words/text/neutralise";
import { labelCommands } from "../labels";
import { baseOf, isAdopted, pullOf, type OnBranch } from "../snapshot";
import { issueComment, issueStep } from "../step";
import type { IssueDecision } from "../terms";
import { pullTitles } from "./commit-message";
import { finding } from "./preflight";
import { openPull } from "./publish";
import { pullBlock } from "./pull-text";
import { accountOfWork, threadReplies } from "./replies";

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
  const objectors = (snapshot.repository.capabilities.askingLiftsObjection ? [] : reviews)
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
