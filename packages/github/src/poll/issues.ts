import type { Change } from "@checkweigh/engine";
import { z } from "zod";
import { answeredAt, jsonOf } from "../http/reply";
import type { RepoClient } from "../http/repo-client";
import { Opener, pullChange } from "../webhook/pull-change";
import { digestOf, revisable, type Entry } from "./feed";

const PAGE_SIZE = 50;

// These addresses never vary (no `since`), so that their ETags hold from one poll to the next.
const UPDATED_ISSUES = `/issues?state=all&sort=updated&direction=desc&per_page=${PAGE_SIZE}`;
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
  user: Opener,
});
type ListedIssue = z.infer<typeof ListedIssue>;

const ListedComment = z.object({
  node_id: z.string(),
  body: z.string().nullish(),
  issue_url: z.string(),
  created_at: z.string(),
});

/** `listed` is given the numbers on the first page. */
export async function* updatedIssues(rest: RepoClient, listed: number[]): AsyncGenerator<Entry<Change>[]> {
  for await (const page of rest.pages(UPDATED_ISSUES)) {
    const issues = jsonOf(page, z.array(ListedIssue));
    if (listed.length === 0) listed.push(...issues.map(({ number }) => number));
    yield issues.map((issue) => {
      const change = toChange(issue);
      const looks = [change, issue.title, issue.body, issue.state, issue.comments];
      return revisable(change, issue.updated_at, answeredAt(page), looks);
    });
  }
}

/** Those that have left the first page, though no newer entry pushed them off it. They were deleted or transferred. */
export function vanished(before: number[], now: number[]): number[] {
  const end = now.length < PAGE_SIZE ? before.length : before.indexOf(now.at(-1) ?? 0);
  // If the page ends with one that was below it before, the page has moved up.
  const movedUp = end < 0 && before.some((number) => now.includes(number));
  return before
    .slice(0, movedUp ? before.length : Math.max(end, 0))
    .filter((number) => !now.includes(number));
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

export async function openBotPulls(rest: RepoClient): Promise<Change[]> {
  const pulls = await rest.list(
    "/pulls?state=open&per_page=100",
    z.object({ number: z.number(), state: z.string(), user: Opener }),
  );
  return pulls.map(pullChange).filter(({ bot }) => bot);
}

function toChange(issue: ListedIssue): Change {
  const { number, labels, pull_request } = issue;
  if (pull_request) return pullChange(issue);
  const names = labels.map((label) => (typeof label === "string" ? label : (label.name ?? "")));
  return { kind: "issue", number, labels: names };
}
