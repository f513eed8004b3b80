import type { Change } from "@checkweigh/engine";
import { z } from "zod";
import { answeredAt, jsonOf } from "../http/reply";
import type { RepoClient } from "../http/repo-client";
import { digestOf, revisable, type Entry } from "./feed";

// These addresses never vary (no `since`), so that their ETags hold from one poll to the next.
const UPDATED_ISSUES = "/issues?state=all&sort=updated&direction=desc&per_page=50";
const NEW_COMMENTS = "/issues/comments?sort=created&direction=desc&per_page=50";

const ListedIssue = z.object({
  number: z.number(),
  title: z.string(),
  body: z.string().nullish(),
  state: z.string(),
  comments: z.number(),
  updated_at: z.string(),
  labels: z.array(z.union([z.string(), z.object({ name: z.string().optional() })])),
  pull_request: z.object({}).nullish(),
});
type ListedIssue = z.infer<typeof ListedIssue>;

const ListedComment = z.object({
  node_id: z.string(),
  body: z.string().nullish(),
  issue_url: z.string(),
  created_at: z.string(),
});

export async function* updatedIssues(rest: RepoClient): AsyncGenerator<Entry<Change>[]> {
  for await (const page of rest.pages(UPDATED_ISSUES)) {
    yield jsonOf(page, z.array(ListedIssue)).map((issue) => {
      const change = toChange(issue);
      const looks = [change, issue.title, issue.body, issue.state, issue.comments];
      return revisable(change, issue.updated_at, answeredAt(page), looks);
    });
  }
}

export async function* newComments(rest: RepoClient): AsyncGenerator<Entry<Change>[]> {
  for await (const page of rest.pages(NEW_COMMENTS)) {
    yield jsonOf(page, z.array(ListedComment)).map(({ node_id, body, issue_url, created_at }) => ({
      at: Date.parse(created_at),
      readAt: answeredAt(page),
      digest: digestOf(node_id),
      value: { kind: "comment", on: "issue", number: Number(issue_url.split("/").at(-1)), body: body ?? "" },
    }));
  }
}

export async function readyIssues(rest: RepoClient, label: string): Promise<Change[]> {
  const filter = `state=open&labels=${encodeURIComponent(label)}&sort=created&direction=asc&per_page=100`;
  const issues = await rest.list(`/issues?${filter}`, ListedIssue);
  return issues.filter((issue) => !issue.pull_request).map(toChange);
}

function toChange({ number, labels, pull_request }: ListedIssue): Change {
  if (pull_request) return { kind: "pull", number };
  const names = labels.map((label) => (typeof label === "string" ? label : (label.name ?? "")));
  return { kind: "issue", number, labels: names };
}
