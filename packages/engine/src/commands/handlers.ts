import {
  itemId,
  withBlockOf,
  withLeadingMarker,
  withMarker,
  type Command,
  type CommandOf,
  type ItemState,
  type Step,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import type { GitHubReads, GitHubWrites } from "../ports/github";
import { folderNames } from "../run/worktree";
import { closePull, deleteBranch, merge, push, pushTrain, unpush } from "./branch";
import { editBody } from "./edit-body";

export interface Scope {
  engine: Engine;
  state: ItemState;
  step: Step;
  item: string;
  github: GitHubReads & GitHubWrites;
}

/** Runs have an activity of their own. */
type Kind = Exclude<Command["kind"], "agent.run">;

/** A handler returns the id of what it made, if it made something. */
const HANDLERS: { [K in Kind]: (command: CommandOf<K>, scope: Scope) => Promise<string | number | void> } = {
  "github.addLabel": ({ issue, label }, { github }) => github.addLabel(issue, label),
  "github.removeLabel": ({ issue, label }, { github }) => github.removeLabel(issue, label),
  "github.assign": ({ issue, logins }, { github }) => github.addAssignees(issue, logins),
  "github.unassign": ({ issue, logins }, { github }) => github.removeAssignees(issue, logins),
  "github.setStatus": ({ nodeId, project, field, status }, { github }) =>
    github.setProjectField(nodeId, project, field, status),
  "github.editBody": editBody,

  "github.closeIssue": ({ issue, as }, { github }) => github.setIssueState(issue, as),
  "github.reopenIssue": ({ issue }, { github }) => github.setIssueState(issue, "open"),
  "github.createIssue": ({ title, body, marker, parent }, { github }) =>
    github.createIssue({ title, body: withLeadingMarker(body, marker), labels: [], parent }),
  "github.addBlocker": ({ issue, blockerId }, { github }) => github.addBlocker(issue, blockerId),

  "github.comment": ({ issue, body, marker }, { github }) => github.comment(issue, withMarker(body, marker)),
  "github.commentOnDiscussion": ({ nodeId, replyTo, body, marker }, { github }) =>
    github.commentOnDiscussion(nodeId, replyTo, withMarker(body, marker)),
  "github.replyToThread": ({ threadId, body, marker }, { github }) =>
    github.replyToThread(threadId, withMarker(body, marker)),
  "github.deleteComment": ({ commentId, on }, { github }) => github.deleteComment(commentId, on),
  "github.react": ({ subjectId }, { github }) => github.react(subjectId),

  "github.openPull": ({ head, base, title, body, draft }, { github }) =>
    github.openPull({ head, base, title, body, draft }),
  "github.closePull": closePull,
  "github.describePull": async ({ pull, body }, { github }) =>
    github.updatePull(pull, { body: withBlockOf(body, await github.readPullBody(pull)) }),
  "github.setDraft": ({ nodeId, draft }, { github }) => github.setDraft(nodeId, draft),
  "github.requestReviews": ({ pull, reviewers }, { github }) => github.requestReviews(pull, reviewers),
  "github.withdrawReviews": ({ pull, reviewers }, { github }) =>
    github.withdrawReviewRequests(pull, reviewers),
  "github.rerunChecks": ({ runId }, { github }) => github.rerunFailedJobs(runId),

  "github.merge": merge,
  "github.enqueue": ({ nodeId, sha }, { github }) => github.enqueue(nodeId, sha),
  "github.dequeue": ({ nodeId }, { github }) => github.dequeue(nodeId),
  "github.updateBranch": ({ pull, head }, { github }) => github.updateBranch(pull, head),

  "git.createBranch": ({ branch, sha }, { github }) => github.moveBranch(branch, null, sha),
  "git.deleteBranch": deleteBranch,
  "git.push": push,
  "git.pushTrain": pushTrain,
  "git.unpush": unpush,
  "git.removeWorktree": (_, { engine, state }) =>
    gitOf(engine, state.key.repo).remove(folderNames(state.key, 0).agent),
};

export async function handle(
  command: CommandOf<Kind>,
  { engine, state, step }: Pick<Scope, "engine" | "state" | "step">,
): Promise<string | null> {
  const handler = HANDLERS[command.kind] as (
    command: Command,
    scope: Scope,
  ) => Promise<string | number | void>;
  const made = await handler(command, {
    engine,
    state,
    step,
    item: itemId(state.key),
    github: engine.github.repo(state.key.repo),
  });
  return made === undefined ? null : String(made);
}

/** These are safe to run again straight after an unknown result. */
export function looksForItself({ kind }: Command): boolean {
  return kind === "git.removeWorktree";
}
