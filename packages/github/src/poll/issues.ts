import type { Change } from "@checkweigh/engine";
import { answeredAt, jsonOf } from "../http/reply";
import type { RepoClient } from "../http/repo-client";
import { digestOf, revisable, type Entry } from "./feed";

// These addresses never vary (no `since`), so that their ETags hold from one poll to the next.
const UPDATED_ISSUES = "/issues?state=all&sort=updated&direction=desc&per_page=50";
const NEW_COMMENTS = "/issues/comments?sort=created&direction=desc&per_page=50";

interface ListedIssue {
  number: number;
  title: string;
  body?: string | null;
  state: string;
  comments: number;
  updated_at: string;
  labels: (string | { name?: string })[];
  pull_request?: object;
}

interface ListedComment {
  node_id: string;
  body?: string;
  issue_url: string;
  created_at: string;
}

export async function* updatedIssues(rest: RepoClient): AsyncGenerator<Entry<Change>[]> {
  for await (const page of rest.pages(UPDATED_ISSUES)) {
    yield jsonOf<ListedIssue[]>(page).map((issue) => {
      const change = toChange(issue);
      const looks = [change, issue.title, issue.body, issue.state, issue.comments];
      return revisable(change, issue.updated_at, answeredAt(page), looks);
    });
  }
}

export async function* newComments(rest: RepoClient): AsyncGenerator<Entry<Change>[]> {
  for await (const page of rest.pages(NEW_COMMENTS)) {
    yield jsonOf<ListedComment[]>(page).map(({ node_id, body = "", issue_url, created_at }) => ({
      at: Date.parse(created_at),
      readAt: answeredAt(page),
      digest: digestOf(node_id),
      value: { kind: "comment", on: "issue", number: Number(issue_url.split("/").at(-1)), body },
    }));
  }
}

export async function readyIssues(rest: RepoClient, label: string): Promise<Change[]> {
  const filter = `state=open&labels=${encodeURIComponent(label)}&sort=created&direction=asc&per_page=100`;
  const issues = await rest.list<ListedIssue>(`/issues?${filter}`);
  return issues.filter((issue) => !issue.pull_request).map(toChange);
}

function toChange({ number, labels, pull_request }: ListedIssue): Change {
  if (pull_request) return { kind: "pull", number };
  const names = labels.map((label) => (typeof label === "string" ? label : (label.name ?? "")));
  return { kind: "issue", number, labels: names };
}
