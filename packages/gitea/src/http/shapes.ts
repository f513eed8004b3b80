import { z } from "zod";
import { listOf } from "./reply";

// Each shape names only the fields that are used.

/** Gitea gives times in the server's own zone. */
export const Time = z.iso.datetime({ offset: true }).transform((time) => new Date(time).toISOString());
export const Sha = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);
const Text = z
  .string()
  .nullish()
  .transform((text) => text ?? "");

export const Numbered = z.object({ number: z.number() });
export const Identified = z.object({ id: z.number() });

export const User = z.object({ id: z.number(), login: z.string() });
export type User = z.infer<typeof User>;

export const Label = z.object({ id: z.number(), name: z.string() });
export type Label = z.infer<typeof Label>;

/** What was migrated from another forge names the person who migrated it as its `user`. */
const Authored = z.object({ user: User.nullish(), original_author: z.string().optional() });
export type Authored = z.infer<typeof Authored>;

export const RepoData = z.object({
  id: z.number(),
  full_name: z.string(),
  owner: User,
  html_url: z.string(),
  empty: z.boolean(),
  default_branch: z.string(),
  open_issues_count: z.number(),
  permissions: z.object({ admin: z.boolean(), push: z.boolean() }),
  internal_tracker: z.object({ enable_issue_dependencies: z.boolean() }).nullish(),
  allow_squash_merge: z.boolean(),
  allow_merge_commits: z.boolean(),
  allow_rebase: z.boolean(),
});
export type RepoData = z.infer<typeof RepoData>;

const Post = Authored.extend({
  number: z.number(),
  html_url: z.string(),
  title: z.string(),
  body: Text,
  state: z.enum(["open", "closed"]),
  labels: listOf(Label),
  created_at: Time,
  updated_at: Time,
});

/** Gitea lists a pull request as an issue too. */
export const IssueData = Post.extend({
  assignees: listOf(User),
  pull_request: z.object({ merged: z.boolean() }).nullish(),
  repository: Identified,
});
export type IssueData = z.infer<typeof IssueData>;

/** `label` is the branch's name. `ref` stops being that once the branch is deleted. */
const PullEnd = z.object({ label: z.string(), sha: z.string(), repo_id: z.number() });

export const PullData = Post.extend({
  draft: z.boolean(),
  mergeable: z.boolean(),
  merged: z.boolean(),
  merged_at: Time.nullish(),
  merge_commit_sha: z.string().nullish(),
  merge_base: z.string(),
  head: PullEnd,
  base: PullEnd,
});
export type PullData = z.infer<typeof PullData>;

export const CommentData = Authored.extend({
  id: z.number(),
  body: Text,
  created_at: Time,
  updated_at: Time,
});
export type CommentData = z.infer<typeof CommentData>;
