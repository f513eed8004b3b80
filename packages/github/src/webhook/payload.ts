import { z } from "zod";
import { Opener } from "./pull-change";

const Repository = z.object({ full_name: z.string(), default_branch: z.string().optional() });
const Repositories = z.array(z.object({ full_name: z.string().optional() })).nullish();
const Numbered = z.object({ number: z.int() });
const Login = z.object({ login: z.string() });

const Issue = Numbered.extend({
  labels: z.array(z.object({ name: z.string() }).nullable()).nullish(),
  pull_request: z.object({}).nullish(),
  repository_url: z.string().optional(),
});
export type Issue = z.infer<typeof Issue>;

const Checked = z.object({
  head_branch: z.string().nullish(),
  pull_requests: z.array(Numbered.nullable()).nullish(),
});

/** The fields that any event is read for. */
export const Payload = z
  .object({
    action: z.string(),
    repository: Repository,
    repositories: Repositories,
    repositories_added: Repositories,
    repositories_removed: Repositories,
    issue: Issue,
    parent_issue: Issue,
    sub_issue: Issue,
    blocked_issue: Issue,
    blocking_issue: Issue,
    pull_request: Numbered.extend({ state: z.string().optional(), user: Opener }),
    discussion: Numbered.extend({ body: z.string().nullish() }),
    comment: z.object({ body: z.string().nullish() }),
    ref: z.string(),
    state: z.string(),
    branches: z.array(z.object({ name: z.string() })),
    check_run: Checked.extend({ check_suite: Checked.nullish() }),
    check_suite: Checked,
    workflow_run: Checked,
    changes: z
      .object({
        repository: z.object({ name: z.object({ from: z.string() }).optional() }).optional(),
        owner: z
          .object({ from: z.object({ user: Login.nullish(), organization: Login.nullish() }) })
          .optional(),
      })
      .nullable(),
  })
  .partial();
export type Payload = z.infer<typeof Payload>;
