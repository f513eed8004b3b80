import type { Issue, Post } from "../state/records";
import { invalid } from "../state/refusal";
import type { Call } from "./route";

export function updatedSince<T extends Post>({ query }: Call, posts: T[]): T[] {
  if (!query.since) return posts;
  const since = Date.parse(query.since);
  if (Number.isNaN(since))
    throw invalid("Issue", {
      field: "since",
      message: "The since parameter needs to be in ISO 8601 format: YYYY-MM-DDTHH:MM:SSZ",
    });
  return posts.filter((post) => Date.parse(post.updatedAt) >= since);
}

export function inState<T extends Issue>({ query: { state = "open" } }: Call, issues: T[]): T[] {
  if (!["open", "closed", "all"].includes(state)) throw invalid("Issue", { field: "state" });
  return issues.filter((issue) => state === "all" || issue.state === state);
}

export function sortIssues<T extends Issue>(issues: T[], sort = "created", direction = "desc"): T[] {
  const key = (issue: Issue) =>
    sort === "updated" ? issue.revision : sort === "comments" ? issue.comments.length : issue.number;
  return issues.toSorted((a, b) => (direction === "asc" ? key(a) - key(b) : key(b) - key(a)));
}
