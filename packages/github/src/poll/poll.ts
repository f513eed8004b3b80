import { DAY, issueOfBranch, MINUTE } from "@checkweigh/domain";
import { AccessLost, parseCursor, type Change, type ForgeReads, type PollWatch } from "@checkweigh/engine";
import { z } from "zod";
import type { GraphClient } from "../graphql/client";
import * as queries from "../graphql/queries";
import type { RepoClient } from "../http/repo-client";
import { readHeads } from "../reads/repository";
import type { Source } from "../reads/source";
import { changedKeys, Cursor } from "./cursor";
import { pollDiscussions } from "./discussions";
import { digestOf, markAt, readFeed } from "./feed";
import { newComments, openBotPulls, readyIssues, updatedIssues, vanished } from "./issues";

const LOOK_BACK = 7 * DAY;
export const DISCUSSION_INTERVAL = 5 * MINUTE;
/** Fifty pull requests cost one GraphQL point. */
const PULLS_PER_QUERY = 50;

export async function poll(
  { rest, graph }: Source,
  pacing: boolean,
  cursor: string | null,
  { readyLabel, pulls, botPulls }: PollWatch,
): ReturnType<ForgeReads["poll"]> {
  const before = parseCursor(Cursor, cursor);
  const { full_name, default_branch, has_discussions, open_issues_count } = await rest.summary();
  const lastWeek = markAt(Date.now() - LOOK_BACK);
  const marks = before?.discussions ?? { readAt: 0, updates: lastWeek, texts: lastWeek };
  const discussionsDue = has_discussions && (!pacing || Date.now() - marks.readAt >= DISCUSSION_INTERVAL);

  // One pull request or discussion that cannot be read must not hide what else has changed.
  let failure: Error | undefined;
  const otherwise =
    <T>(fallback: T) =>
    (error: Error): T => {
      if (error instanceof AccessLost) throw error;
      failure ??= error;
      return fallback;
    };
  // If the query for all watched pull requests fails, each counts as changed once a minute, so its item reads it.
  const unread = Object.fromEntries(
    pulls.map((number) => [number, `unread ${Math.floor(Date.now() / MINUTE)}`]),
  );

  const listed: number[] = [];
  const [issues, comments, branches, watched, discussions] = await Promise.all([
    readFeed(before?.issues ?? null, updatedIssues(rest, listed)),
    readFeed(before?.comments ?? lastWeek, newComments(rest)),
    branchHeads(rest, default_branch),
    watchedDigests(graph, pulls).catch(otherwise({ ...before?.watched, ...unread })),
    discussionsDue ? pollDiscussions(graph, marks).catch(otherwise(null)) : null,
  ]);
  // Listed after the feed is marked, so that a label added in between is in one or the other.
  const ready = before?.readyLabel === readyLabel ? [] : await readyIssues(rest, readyLabel);

  const after: Cursor = {
    repository: `${full_name} ${default_branch}`,
    readyLabel,
    openIssues: open_issues_count,
    listed,
    issues: issues.mark,
    comments: comments.mark,
    branches,
    watched,
    discussions: discussions?.marks ?? before?.discussions ?? null,
  };
  const changes = [
    ...ready,
    ...(botPulls && !before ? await openBotPulls(rest) : []),
    ...vanished(before?.listed ?? [], listed).map((number): Change => ({
      kind: "issue",
      number,
      labels: [],
    })),
    ...issues.fresh,
    // A newly watched pull request counts as changed: its checks may have ended since it was last read.
    ...pulls
      .filter((number) => watched[number] !== before?.watched[number])
      .map((number): Change => ({ kind: "pull", number })),
    ...(before ? movements(before, after, default_branch) : []),
  ];
  const distinct = new Map(changes.map((change) => [JSON.stringify(change), change]));
  return {
    changes: [...distinct.values(), ...comments.fresh, ...(discussions?.fresh ?? [])],
    cursor: JSON.stringify(after),
    ...(failure && { failure }),
  };
}

function movements(before: Cursor, after: Cursor, defaultBranch: string): Change[] {
  const moved = changedKeys(before.branches, after.branches);
  const [checksBefore, checksNow] = [before.watched.base, after.watched.base];
  if (checksBefore && checksNow && checksBefore !== checksNow) moved.push(defaultBranch);
  const changes = moved.map((name): Change => ({ kind: "branch", name, isDefault: name === defaultBranch }));
  // A deleted or transferred issue leaves no entry in any list. The count falls, though its ETag may hide that.
  const isAltered = before.repository !== after.repository || after.openIssues < before.openIssues;
  return isAltered ? [{ kind: "repository" }, ...changes] : changes;
}

async function branchHeads(rest: RepoClient, defaultBranch: string): Promise<Record<string, string>> {
  const lists = await Promise.all([readHeads(rest, "agent"), readHeads(rest, defaultBranch)]);
  const heads = lists.flatMap((list) => [...list]);
  const ours = heads.filter(([name]) => name === defaultBranch || issueOfBranch(name));
  return Object.fromEntries(ours.map(([name, sha]) => [name, sha.slice(0, 12)]));
}

async function watchedDigests(graph: GraphClient, pulls: number[]): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (let start = 0; start < pulls.length; start += PULLS_PER_QUERY) {
    const batch = pulls.slice(start, start + PULLS_PER_QUERY);
    // Only a digest is taken of each field, so any object will do.
    const fields = ["defaultBranchRef", ...batch.map((number) => `n${number}`)];
    const shape = z.object(Object.fromEntries(fields.map((field) => [field, z.looseObject({}).nullable()])));
    const { repository } = await graph.query(() => queries.watchedPulls(batch), shape);
    digests.base = digestOf(repository.defaultBranchRef);
    for (const number of batch) digests[number] = digestOf(repository[`n${number}`]);
  }
  return digests;
}
