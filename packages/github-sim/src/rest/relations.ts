import { z } from "zod";
import type { Reply } from "../http/exchange";
import { blockedIssues, issuesAt } from "../issues/lookup";
import { addSubIssue, parentOf, removeSubIssue, setBlocker } from "../issues/relations";
import type { Issue } from "../state/records";
import { found } from "../state/refusal";
import type { Scope } from "../state/scope";
import { issueView } from "../views/issue";
import { created, issueOf, ok, paged, type RepoCall, type Routes } from "./route";

const SubIssue = z.object({ sub_issue_id: z.number(), replace_parent: z.boolean().optional() });

export const relationRoutes: Routes = {
  "GET /issues/{issue_number}/parent": (call) =>
    ok(issueView(call.scope, found(parentOf(call.scope, issueOf(call)), "No parent issue found"))),
  "GET /issues/{issue_number}/sub_issues": (call) =>
    listIssues(call, issuesAt(call.scope, issueOf(call).subIssues)),
  "POST /issues/{issue_number}/sub_issues": (call) => {
    const { scope } = call;
    const { sub_issue_id, replace_parent } = call.body(SubIssue);
    addSubIssue(scope, issueOf(call), issueWithId(scope, sub_issue_id), replace_parent);
    return created(issueView(scope, issueOf(call)));
  },
  "DELETE /issues/{issue_number}/sub_issue": (call) => {
    removeSubIssue(call.scope, issueOf(call), issueWithId(call.scope, call.body(SubIssue).sub_issue_id));
    return ok(issueView(call.scope, issueOf(call)));
  },
  "GET /issues/{issue_number}/dependencies/blocked_by": (call) =>
    listIssues(call, issuesAt(call.scope, issueOf(call).blockedBy)),
  "GET /issues/{issue_number}/dependencies/blocking": (call) =>
    listIssues(call, blockedIssues(call.scope, issueOf(call))),
  "POST /issues/{issue_number}/dependencies/blocked_by": (call) => {
    setBlocker(
      call.scope,
      issueOf(call),
      issueWithId(call.scope, call.body(z.object({ issue_id: z.number() })).issue_id),
      "added",
    );
    return created(issueView(call.scope, issueOf(call)));
  },
  "DELETE /issues/{issue_number}/dependencies/blocked_by/{issue_id}": (call) => {
    setBlocker(call.scope, issueOf(call), issueWithId(call.scope, Number(call.param("issue_id"))), "removed");
    return ok(issueView(call.scope, issueOf(call)));
  },
};

export function issueWithId({ db }: Scope, id: number): Issue {
  return found(
    db.issues.all().find((issue) => issue.id === id),
    `No issue has the id ${id}. Use an issue's id, not its number.`,
  );
}

function listIssues(call: RepoCall, issues: Issue[]): Reply {
  return paged(call, issues, (issue) => issueView(call.scope, issue));
}
