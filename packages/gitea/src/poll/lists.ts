import { SECOND } from "@checkweigh/domain";
import type { Change } from "@checkweigh/engine";
import { z } from "zod";
import type { RepoApi } from "../http/repo-api";
import { CommentData, IssueData } from "../http/shapes";
import { labelsOf } from "../reads/issue";
import { isSame } from "../reads/people";
import type { Cursor } from "./cursor";

/** Times are whole seconds, so a second change within one shows only to a later poll. */
const SETTLED = 2 * SECOND;

const Listed = CommentData.extend({ issue_url: z.string(), pull_request_url: z.string() });

const after = (time: number): string => `since=${new Date(time).toISOString().replace(/\.\d+/, "")}`;

function toChange(issue: IssueData): Change {
  const { number } = issue;
  return issue.pull_request ? { kind: "pull", number } : { kind: "issue", number, labels: labelsOf(issue) };
}

/** Gitea's own filter is blind to letter case and to an organization's labels, and then lets everything through. */
export async function readyIssues(api: RepoApi, label: string): Promise<Change[]> {
  const open = await api.list("/issues?state=open&type=issues", IssueData);
  const ready = open.filter(({ labels }) => labels.some(({ name }) => isSame(name, label)));
  return ready.sort((a, b) => a.number - b.number).map(toChange);
}

export async function changedIssues(
  api: RepoApi,
  before: Cursor,
  now: number,
): Promise<{ changes: Change[]; seen: Cursor["issues"] }> {
  const issues = await api.list(`/issues?state=all&${after(before.since)}`, IssueData);
  const settled = issues.filter(({ updated_at }) => Date.parse(updated_at) <= now - SETTLED);
  return {
    changes: issues
      .filter(({ number, updated_at }) => before.issues[number] !== updated_at)
      .sort((a, b) => a.number - b.number)
      .map(toChange),
    seen: Object.fromEntries(settled.map(({ number, updated_at }) => [number, updated_at])),
  };
}

/** The list also holds old comments that were edited. `next` is where the next poll's begins. */
export async function newComments(
  api: RepoApi,
  before: Pick<Cursor, "since" | "comments">,
  next: number,
): Promise<{ changes: Change[]; seen: number[] }> {
  const listed = await api.list(`/issues/comments?${after(before.since)}`, Listed);
  const from = (time: number): typeof listed =>
    listed.filter(({ created_at }) => Date.parse(created_at) >= time);
  return {
    changes: from(before.since)
      .filter(({ id }) => !before.comments.includes(id))
      .map(({ issue_url, pull_request_url, body }) => {
        const number = Number((issue_url || pull_request_url).split("/").at(-1));
        return { kind: "comment", on: "issue", number, body };
      }),
    seen: from(next).map(({ id }) => id),
  };
}
