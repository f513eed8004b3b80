import { z } from "zod";
import { hasRole, requireRole } from "../accounts/users";
import { addAssignees, removeAssignees, setAssignees } from "../issues/assignees";
import { findLabel, setLabels } from "../issues/labels";
import { closeIssue, editIssue, newIssue, reopenIssue, requireAuthorOr } from "../issues/lifecycle";
import { isPull, issuesOf } from "../issues/lookup";
import { addSubIssue } from "../issues/relations";
import { closePull, reopenPull } from "../pulls/lifecycle";
import { repoOf } from "../repos/lookup";
import type { Issue } from "../state/records";
import { sameName, type Scope } from "../state/scope";
import { commentView, eventView, issueView } from "../views/issue";
import { userView } from "../views/user";
import { announceIssue } from "../webhooks/announce";
import { LabelNames } from "./labels";
import { inState, sortIssues, updatedSince } from "./listing";
import { issueWithId } from "./relations";
import { created, issueOf, ok, paged, type RepoCall, type Routes } from "./route";

export const Title = z.union([z.string(), z.number().transform(String)]);
export const Body = z
  .string()
  .nullable()
  .transform((text) => text ?? "");
export const State = z.enum(["open", "closed"]);

const Sets = z
  .object({ labels: LabelNames, assignees: z.array(z.string()), assignee: z.string().nullable() })
  .partial();
const NewIssue = Sets.extend({ title: Title, body: Body.default(""), parent_issue_id: z.number().nullish() });
const IssueChange = Sets.extend({
  title: Title,
  body: Body,
  state: State,
  state_reason: z.enum(["completed", "not_planned", "duplicate", "reopened"]).nullable(),
}).partial();
const Assignees = z.object({ assignees: z.array(z.string()).default([]) });

export const issueRoutes: Routes = {
  "GET /issues": (call) => {
    const { scope, repo, query } = call;
    const issues = updatedSince(call, inState(call, issuesOf(scope, repo))).filter(matcher(call));
    return paged(call, sortIssues(issues, query.sort, query.direction), (issue) => issueView(scope, issue));
  },
  "POST /issues": ({ scope, repo, body }) => {
    const fields = body(NewIssue);
    const issue = newIssue(scope, repo, fields.title, fields.body);
    announceIssue(scope, issue, "opened");
    applySets(scope, issue, fields);
    if (fields.parent_issue_id) addSubIssue(scope, issueWithId(scope, fields.parent_issue_id), issue);
    return created(issueView(scope, issue));
  },
  "GET /issues/{issue_number}": (call) => ok(issueView(call.scope, issueOf(call))),
  "PATCH /issues/{issue_number}": (call) => {
    const { scope } = call;
    const issue = issueOf(call);
    const change = call.body(IssueChange);
    requireAuthorOr(scope, issue, "triage");
    editIssue(scope, issue, change);
    applySets(scope, issue, change);
    if (change.state) setState(scope, issue, change.state, change.state_reason ?? "completed");
    return ok(issueView(scope, issue));
  },
  "POST /issues/{issue_number}/assignees": (call) => {
    const issue = issueOf(call);
    if (hasRole(call.scope, call.repo, "triage"))
      addAssignees(call.scope, issue, call.body(Assignees).assignees);
    return created(issueView(call.scope, issue));
  },
  "DELETE /issues/{issue_number}/assignees": (call) => {
    const issue = issueOf(call);
    requireRole(call.scope, call.repo, "triage");
    removeAssignees(call.scope, issue, call.body(Assignees).assignees);
    return ok(issueView(call.scope, issue));
  },
  "GET /issues/{issue_number}/events": (call) => {
    const issue = issueOf(call);
    return paged(call, issue.events, (event) => eventView(call.scope, issue, event));
  },
  "GET /issues/{issue_number}/timeline": (call) => {
    const { scope } = call;
    const issue = issueOf(call);
    return paged(
      call,
      [...issue.events, ...issue.comments].sort((a, b) => a.id - b.id),
      (item) =>
        "event" in item
          ? eventView(scope, issue, item)
          : { ...commentView(scope, issue, item), event: "commented", actor: userView(scope, item.author) },
    );
  },
};

export function setState(scope: Scope, issue: Issue, state: Issue["state"], reason = "completed"): void {
  if (isPull(issue)) (state === "open" ? reopenPull : closePull)(scope, issue);
  else if (state === "open") reopenIssue(scope, issue);
  else closeIssue(scope, issue, reason);
}

/** From someone without the right, labels and assignees are dropped without an error. */
function applySets(scope: Scope, issue: Issue, { labels, assignees, assignee }: z.infer<typeof Sets>): void {
  if (!hasRole(scope, repoOf(scope, issue), "triage")) return;
  if (labels) setLabels(scope, issue, labels);
  if (assignees || assignee !== undefined)
    setAssignees(scope, issue, assignees ?? (assignee ? [assignee] : []));
}

function matcher({ repo, query: { labels = "", creator, assignee } }: RepoCall): (issue: Issue) => boolean {
  const labelIds = labels
    .split(",")
    .filter(Boolean)
    .map((name) => findLabel(repo, name)?.id ?? 0);
  const isAssigned = ({ assignees }: Issue) => {
    if (assignee === "none") return assignees.length === 0;
    return !assignee || assignees.some((login) => assignee === "*" || sameName(login, assignee));
  };
  return (issue) =>
    labelIds.every((id) => issue.labelIds.includes(id)) &&
    (!creator || sameName(issue.author, creator)) &&
    isAssigned(issue);
}
