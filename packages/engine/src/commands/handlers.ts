import {
  itemId,
  withBlockOf,
  withLeadingMarker,
  withMarker,
  type Command,
  type CommandOf,
} from "@checkweigh/domain";
import { gitOf } from "../engine";
import { folderNames } from "../run/worktree";
import { closePull, deleteBranch, merge, push, pushRevert, pushTrain, unpush } from "./branch";
import { writeComment } from "./comment";
import { editBody } from "./edit-body";
import type { Scope } from "./scope";

/** Runs have an activity of their own. */
type Kind = Exclude<Command["kind"], "agent.run">;

/** A handler returns the id of what it made, if it made something. */
const HANDLERS: { [K in Kind]: (command: CommandOf<K>, scope: Scope) => Promise<string | number | void> } = {
  "github.addLabel": ({ issue, label }, { forge }) => forge.addLabel(issue, label),
  "github.removeLabel": ({ issue, label }, { forge }) => forge.removeLabel(issue, label),
  "github.assign": ({ issue, logins }, { forge }) => forge.addAssignees(issue, logins),
  "github.unassign": ({ issue, logins }, { forge }) => forge.removeAssignees(issue, logins),
  "github.setStatus": ({ nodeId, project, field, status }, { forge }) =>
    forge.setProjectField(nodeId, project, field, status),
  "github.editBody": editBody,

  "github.closeIssue": ({ issue, as }, { forge }) => forge.setIssueState(issue, as),
  "github.reopenIssue": ({ issue }, { forge }) => forge.setIssueState(issue, "open"),
  "github.createIssue": ({ title, body, marker, parent }, { forge }) =>
    forge.createIssue({ title, body: withLeadingMarker(body, marker), labels: [], parent }),
  "github.addBlocker": ({ issue, blockerId }, { forge }) => forge.addBlocker(issue, blockerId),

  "github.comment": writeComment,
  "github.editComment": writeComment,
  "github.commentOnDiscussion": ({ nodeId, replyTo, body, marker }, { forge }) =>
    forge.commentOnDiscussion(nodeId, replyTo, withMarker(body, marker)),
  "github.replyToThread": ({ threadId, body, marker }, { forge }) =>
    forge.replyToThread(threadId, withMarker(body, marker)),
  "github.deleteComment": writeComment,
  "github.react": ({ subjectId }, { forge }) => forge.react(subjectId),

  "github.openPull": ({ head, base, title, body, draft }, { forge }) =>
    forge.openPull({ head, base, title, body, draft }),
  "github.closePull": closePull,
  "github.describePull": async ({ pull, title, body }, { forge }) =>
    forge.updatePull(pull, { title, body: withBlockOf(body, await forge.readPullBody(pull)) }),
  "github.setDraft": ({ nodeId, draft }, { forge }) => forge.setDraft(nodeId, draft),
  "github.requestReviews": ({ pull, reviewers }, { forge }) => forge.requestReviews(pull, reviewers),
  "github.withdrawReviews": ({ pull, reviewers }, { forge }) => forge.withdrawReviewRequests(pull, reviewers),
  "github.rerunChecks": ({ runId }, { forge }) => forge.rerunFailedJobs(runId),

  "github.merge": merge,
  "github.enqueue": ({ nodeId, sha }, { forge }) => forge.enqueue(nodeId, sha),
  "github.dequeue": ({ nodeId }, { forge }) => forge.dequeue(nodeId),
  "github.updateBranch": ({ pull, head }, { forge }) => forge.updateBranch(pull, head),

  "git.createBranch": ({ branch, sha }, { forge }) => forge.moveBranch(branch, null, sha),
  "git.deleteBranch": deleteBranch,
  "git.push": push,
  "git.pushTrain": pushTrain,
  "git.pushRevert": pushRevert,
  "git.unpush": unpush,
  "git.removeWorktree": (_, { engine, state }) =>
    gitOf(engine, state.key.repo).remove(folderNames(state.key, 0).agent),
};

type Place = Pick<Scope, "engine" | "state" | "step" | "lease">;

export function scopeOf({ engine, state, step, lease }: Place): Scope {
  const forge = lease.guard(engine.forge.repo(state.key.repo));
  return { engine, state, step, item: itemId(state.key), lease, forge };
}

export async function handle(command: CommandOf<Kind>, place: Place): Promise<string | null> {
  const handler = HANDLERS[command.kind] as (
    command: Command,
    scope: Scope,
  ) => Promise<string | number | void>;
  const made = await handler(command, scopeOf(place));
  return made === undefined ? null : String(made);
}

/** These are safe to run again straight after an unknown result. */
export function looksForItself({ kind }: Command): boolean {
  return kind === "git.removeWorktree";
}
