import { z } from "zod";
import { requireRole } from "../accounts/users";
import { addLabels, findLabel, putLabel, removeLabel, setLabels } from "../issues/labels";
import { issuesOf, labelsOf } from "../issues/lookup";
import type { Issue, Label } from "../state/records";
import { found } from "../state/refusal";
import { sameName } from "../state/scope";
import { labelView } from "../views/issue";
import { created, issueOf, noContent, ok, paged, type RepoCall, type Routes } from "./route";

export const LabelNames = z.array(
  z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]),
);

const Names = z.union([LabelNames, z.object({ labels: LabelNames }).transform(({ labels }) => labels)]);
const Look = z.object({ color: z.string(), description: z.string().nullable() }).partial();

export const labelRoutes: Routes = {
  "GET /labels": (call) => paged(call, call.repo.labels, (label) => labelView(call.scope, call.repo, label)),
  "POST /labels": ({ scope, repo, body }) => {
    requireRole(scope, repo, "write");
    return created(labelView(scope, repo, putLabel(scope, repo, body(Look.extend({ name: z.string() })))));
  },
  "GET /labels/{name+}": (call) => ok(labelView(call.scope, call.repo, labelOf(call))),
  "PATCH /labels/{name+}": (call) => {
    const { scope, repo } = call;
    requireRole(scope, repo, "write");
    const label = labelOf(call);
    const { new_name: name = label.name, ...look } = call.body(
      Look.extend({ new_name: z.string().optional() }),
    );
    return ok(labelView(scope, repo, putLabel(scope, repo, { name, ...look }, label)));
  },
  "DELETE /labels/{name+}": (call) => {
    const { scope, repo } = call;
    requireRole(scope, repo, "write");
    const label = labelOf(call);
    for (const issue of issuesOf(scope, repo))
      if (issue.labelIds.includes(label.id)) removeLabel(scope, issue, label);
    scope.db.repos.set(repo.id, repo).labels = repo.labels.filter((other) => other !== label);
    return noContent;
  },
  "GET /issues/{issue_number}/labels": (call) =>
    paged(call, labelsOf(call.scope, issueOf(call)), (label) => labelView(call.scope, call.repo, label)),
  "POST /issues/{issue_number}/labels": (call) =>
    ok(relabel(call, (issue) => addLabels(call.scope, issue, call.body(Names)))),
  "PUT /issues/{issue_number}/labels": (call) =>
    ok(relabel(call, (issue) => setLabels(call.scope, issue, call.body(Names)))),
  "DELETE /issues/{issue_number}/labels": (call) => {
    relabel(call, (issue) => setLabels(call.scope, issue, []));
    return noContent;
  },
  "DELETE /issues/{issue_number}/labels/{name+}": (call) =>
    ok(
      relabel(call, (issue) => {
        const label = labelsOf(call.scope, issue).find(({ name }) => sameName(name, call.param("name")));
        removeLabel(call.scope, issue, found(label, "Label does not exist"));
      }),
    ),
};

function labelOf({ repo, param }: RepoCall): Label {
  return found(findLabel(repo, param("name")));
}

function relabel(call: RepoCall, change: (issue: Issue) => void): object[] {
  const { scope, repo } = call;
  const issue = issueOf(call);
  requireRole(scope, repo, "triage");
  change(issue);
  return labelsOf(scope, issue).map((label) => labelView(scope, repo, label));
}
