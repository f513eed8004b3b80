import type { Issue, IssueOutline, LinkedIssue } from "@checkweigh/domain";
import { Gone } from "@checkweigh/engine";
import { titled } from "../drafts";
import { isRefusal } from "../http/reply";
import { IssueData } from "../http/shapes";
import { idOf } from "../ids";
import { splitParent } from "../links";
import { readBlockersOf } from "./blockers";
import { listComments, toComment, viewerReactedTo, withReactions } from "./comments";
import type { Look } from "./source";
import { readEvents, toTimeline, type Event } from "./timeline";

const MOST_LISTED = 50;

export async function findIssue({ api }: Look, number: number): Promise<IssueData> {
  const issue = await api.find(`/issues/${number}`, IssueData);
  if (issue && !issue.pull_request) return issue;
  throw new Gone(`${api.name} has no issue #${number}: it was deleted, or the number is a pull request's.`);
}

export function textOf({ people }: Look, issue: IssueData): ReturnType<typeof splitParent> {
  return splitParent(issue.body, people.authorOf(issue).isViewer);
}

export async function toIssue(look: Look, issue: IssueData): Promise<Issue> {
  const { number } = issue;
  const [outline, events, comments, viewerReacted] = await Promise.all([
    toOutline(look, issue),
    readEvents(look, number),
    listComments(look, number).then((all) => withReactions(look, all)),
    viewerReactedTo(look, number),
  ]).catch(async (error: unknown) => {
    if (isRefusal(error, 404)) await findIssue(look, number);
    throw error;
  });
  return {
    ...outline,
    ...historyOf(look, issue, events),
    url: issue.html_url,
    assignees: issue.assignees.map(({ login }) => login),
    viewerReacted,
    comments,
    projectFields: {},
    parent: textOf(look, issue).parent,
    subIssues: await Promise.all(childrenOf(look, number, events).map((child) => toOutline(look, child))),
  };
}

/** An issue that names another is on that one's timeline, as it now reads. */
function childrenOf(look: Look, parent: number, events: Event[]): IssueData[] {
  const children = events
    .flatMap(({ ref_issue }) => ref_issue ?? [])
    .filter((issue) => issue.repository.id === look.repo.id && !issue.pull_request)
    .filter((issue) => textOf(look, issue).parent === parent);
  return [...new Map(children.map((child) => [child.number, child])).values()].sort(
    (a, b) => a.number - b.number,
  );
}

async function toOutline(look: Look, issue: IssueData): Promise<IssueOutline> {
  const { number, title, state } = issue;
  return {
    number,
    nodeId: idOf("issue", number),
    databaseId: idOf("issue", number),
    title,
    body: textOf(look, issue).body,
    state,
    notPlanned: false,
    byViewer: look.people.authorOf(issue).isViewer,
    labels: labelsOf(issue),
    blockedBy: await readBlockersOf(look.api, number),
  };
}

/** Gitea lets two labels have one name. */
export function labelsOf({ labels }: Pick<IssueData, "labels">): string[] {
  return [...new Set(labels.map(({ name }) => name))];
}

type History = Pick<
  Issue,
  "author" | "createdAt" | "updatedAt" | "timeline" | "versions" | "versionsTruncated"
>;

function historyOf(look: Look, issue: IssueData, events: Event[]): History {
  return {
    author: look.people.authorOf(issue),
    createdAt: issue.created_at,
    updatedAt: issue.updated_at,
    timeline: toTimeline(look, events, Boolean(issue.pull_request)),
    versions: [],
    versionsTruncated: false,
  };
}

export async function recentIssues(look: Look): Promise<IssueOutline[]> {
  const issues = await look.api.list("/issues?state=all&type=issues", IssueData, MOST_LISTED);
  return Promise.all(issues.sort((a, b) => b.number - a.number).map((issue) => toOutline(look, issue)));
}

export async function readLinked(look: Look, number: number): Promise<LinkedIssue> {
  const issue = await look.api.find(`/issues/${number}`, IssueData);
  if (!issue) throw new Gone(`${look.api.name} has no issue or pull request #${number}.`);
  const [events, comments] = await Promise.all([readEvents(look, number), listComments(look, number)]);
  const history = historyOf(look, issue, events);
  const isPull = Boolean(issue.pull_request);
  return {
    ...history,
    number,
    title: isPull ? titled(issue.title, false) : issue.title,
    body: textOf(look, issue).body,
    byViewer: history.author.isViewer,
    isPull,
    state: issue.pull_request?.merged ? "merged" : issue.state,
    comments: comments.slice(-MOST_LISTED).map((comment) => toComment(look, comment)),
    earlierComments: Math.max(0, comments.length - MOST_LISTED),
  };
}
