import type { Change } from "@checkweigh/engine";
import { z } from "zod";
import { listOf } from "../http/reply";

const Run = z.object({ head_branch: z.string().nullish() }).nullable();

/** The fields that any event is read for. */
export const Payload = z
  .object({
    action: z.string(),
    repository: z.object({ full_name: z.string(), default_branch: z.string() }).nullable(),
    issue: z.object({
      number: z.int(),
      labels: listOf(z.object({ name: z.string() })),
      pull_request: z.object({}).nullish(),
    }),
    pull_request: z.object({ number: z.int() }).nullable(),
    // A wiki's event has a text under this name.
    comment: z.object({ body: z.string() }).nullable().catch(null),
    ref: z.string(),
    ref_type: z.string(),
    state: z.string(),
    workflow_run: Run,
    workflow_job: Run,
  })
  .partial();
export type Payload = z.infer<typeof Payload>;

export function changesOf(event: string, payload: Payload): Change[] {
  const { action, issue, comment, pull_request: pull, ref } = payload;
  const branch = (name: string | null | undefined): Change[] =>
    name ? [{ kind: "branch", name, isDefault: name === payload.repository?.default_branch }] : [];

  switch (event) {
    case "issues":
    case "issue_comment": {
      if (!issue) return [];
      const { number } = issue;
      const subject: Change = issue.pull_request
        ? { kind: "pull", number }
        : { kind: "issue", number, labels: (issue.labels ?? []).map(({ name }) => name) };
      return comment && action === "created"
        ? [subject, { kind: "comment", on: "issue", number, body: comment.body }]
        : [subject];
    }
    case "pull_request":
    case "pull_request_approved":
    case "pull_request_rejected":
    case "pull_request_comment":
      return pull ? [{ kind: "pull", number: pull.number }] : [];
    case "push":
      return branch(/^refs\/heads\/(.+)/.exec(ref ?? "")?.[1]);
    case "create":
    case "delete":
      return payload.ref_type === "branch" ? branch(ref?.replace(/^refs\/heads\//, "")) : [];
    case "status":
      return payload.state === "pending" ? [] : [{ kind: "checks" }];
    case "workflow_run":
    case "workflow_job":
      return action === "completed" ? [{ kind: "checks" }, ...branch(payload[event]?.head_branch)] : [];
    case "repository":
      return [{ kind: "repository" }];
    default:
      return [];
  }
}
