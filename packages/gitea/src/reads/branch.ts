import {
  issueOfBranch,
  type Branch,
  type BranchReading,
  type IssueReading,
  type PullReading,
} from "@checkweigh/domain";
import { Gone, type IssueQuery } from "@checkweigh/engine";
import { PullData } from "../http/shapes";
import { findIssue, toIssue } from "./issue";
import { toPull } from "./pull";
import { isFork } from "./pull-index";
import { readDefaultBranch, readRepository, toRepository } from "./repository";
import { readProtection } from "./rules";
import type { Look } from "./source";
import { withUnrecordedMerge } from "./unrecorded-merge";

const MOST_RECENT = 10;

export async function readIssue(look: Look, number: number, query: IssueQuery): Promise<IssueReading> {
  // Read first: a merge closes the issue, which must not seem closed while its pull request seems open.
  const data = await findIssue(look, number);
  const name = query.branch ?? (await agentBranchOf(look, number));
  const reading = name
    ? await readBranch(look, name)
    : { repository: await readRepository(look), branch: null, pull: null };
  return { ...reading, issue: await toIssue(look, data) };
}

async function agentBranchOf({ source }: Look, issue: number): Promise<string | undefined> {
  const names = [...(await source.git.heads("agent")).keys()];
  return names.find((name) => issueOfBranch(name) === issue);
}

export async function readBranch(look: Look, name: string): Promise<BranchReading> {
  // Read first, since a branch is deleted only after its merge.
  const branch = await findBranch(look, name);
  const data = await look.source.pulls.pullOf(name, look.repo.default_branch);
  return {
    branch,
    ...(data ? await withRepository(look, data) : { repository: await readRepository(look), pull: null }),
  };
}

export async function readPull(look: Look, number: number): Promise<PullReading> {
  const data = await look.api.find(`/pulls/${number}`, PullData);
  if (!data)
    throw new Gone(
      `${look.api.name} has no pull request #${number}: it was deleted, or the number is an issue's.`,
    );
  const name = data.head.label;
  const isOwn = !isFork(data);
  const [reading, branch, protection] = await Promise.all([
    withRepository(look, data),
    isOwn ? findBranch(look, name) : null,
    isOwn && data.state === "open" ? readProtection(look, name) : null,
  ]);
  return {
    ...reading,
    branch,
    head: { name, isFork: !isOwn, isProtected: protection?.isProtected ?? false },
    author: look.people.authorOf(data),
    createdAt: data.created_at,
  };
}

/** The default branch is read after the pull request, so that it holds the merge of one that reads as merged. */
async function withRepository(look: Look, data: PullData): Promise<Pick<PullReading, "repository" | "pull">> {
  const usual = await readDefaultBranch(look);
  const isUsual = data.base.label === look.repo.default_branch;
  const { pull, statuses } = await toPull(
    look,
    await withUnrecordedMerge(look, data),
    isUsual ? usual : await readProtection(look, data.base.label),
  );
  return { pull, repository: await toRepository(look, usual, isUsual ? statuses : null) };
}

async function findBranch({ source: { git, pulls } }: Look, name: string): Promise<Branch | null> {
  const sha = await git.head(name);
  if (!sha) return null;
  const [log, targeting] = await Promise.all([git.log(sha), pulls.into(name)]);
  const recent = await Promise.all(log.slice(0, MOST_RECENT).map((commit) => git.withTree(commit)));
  const [head] = recent;
  return head ? { name, head, recent, ...(targeting.length > 0 && { isTargeted: true }) } : null;
}
