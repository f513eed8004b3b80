import {
  issueOfBranch,
  type BodyVersion,
  type BranchReading,
  type Issue,
  type IssueReading,
} from "@checkweigh/domain";
import { Gone, type IssueQuery } from "@checkweigh/engine";
import { z } from "zod";
import { drain, nodesOf, type Answer, type GraphClient } from "../graphql/client";
import { BodyNode, IssueNode, Named, pageOf, PullNode, RepositoryNode } from "../graphql/nodes";
import * as queries from "../graphql/queries";
import * as select from "../graphql/selections";
import { toComments, toTimeline, toVersions, viewerReacted } from "./activity";
import { BranchNode, toBranch } from "./branch";
import { toOutline } from "./outlines";
import { peopleOf, type People } from "./people";
import { toPull } from "./pull";
import { toRepository } from "./repository";
import type { Source } from "./source";

const WithNames = z.object({ refs: pageOf(Named) });
const WithPulls = z.object({ pullRequests: pageOf(PullNode) });
type WithPulls = z.infer<typeof WithPulls>;
const WithBranch = RepositoryNode.extend({ ...WithPulls.shape, ...BranchNode.shape });
type WithBranch = z.infer<typeof WithBranch>;
const WithIssue = RepositoryNode.extend({ issue: IssueNode.nullable() });
type WithIssue = z.infer<typeof WithIssue>;
const WithIssueAndBranch = WithIssue.extend(WithBranch.shape);
const WithIssueAndNames = WithIssue.extend(WithNames.shape);
const WithBody = z.object({ issue: BodyNode.nullable() });

export async function readIssue(source: Source, number: number, query: IssueQuery): Promise<IssueReading> {
  const { graph } = source;
  const { branch, projects } = query;
  if (branch === null) return readUnassigned(source, number, query);

  const answer = await graph.query(
    (lacking) => queries.issueWithBranch(lacking, projects),
    WithIssueAndBranch,
    { number, branch, ref: `refs/heads/${branch}` },
  );
  const [issue, reading] = await Promise.all([
    toIssue(graph, answer.repository, number, peopleOf(answer.viewer, source.canWrite)),
    toBranchReading(source, answer, branch),
  ]);
  return { ...reading, issue };
}

export async function readBranch(source: Source, branch: string): Promise<BranchReading> {
  const answer = await source.graph.query(queries.branch, WithBranch, {
    branch,
    ref: `refs/heads/${branch}`,
  });
  return toBranchReading(source, answer, branch);
}

async function toBranchReading(
  source: Source,
  answer: Answer<WithBranch>,
  branch: string,
): Promise<BranchReading> {
  const { graph } = source;
  const people = peopleOf(answer.viewer, source.canWrite);
  const [repository, pull] = await Promise.all([
    toRepository(source, answer.repository),
    choosePull(graph, answer, branch).then(
      (chosen) => chosen && toPull(source, chosen.node, answer.repository, people, chosen.checksHidden),
    ),
  ]);
  return { repository, branch: toBranch(branch, answer.repository), pull };
}

async function readUnassigned(source: Source, number: number, query: IssueQuery): Promise<IssueReading> {
  const { graph } = source;
  const suffix = `/${number}`;
  const answer = await graph.query(
    (lacking) => queries.issueWithoutBranch(lacking, query.projects),
    WithIssueAndNames,
    { number, suffix },
  );
  const refs = await drain(
    answer.repository.refs,
    async (after) =>
      (await graph.query(queries.moreBranchNames, WithNames, { suffix, after })).repository.refs,
  );
  const found = refs.find(({ name }) => issueOfBranch(name) === number);
  if (found) return readIssue(source, number, { ...query, branch: found.name });

  const [issue, repository] = await Promise.all([
    toIssue(graph, answer.repository, number, peopleOf(answer.viewer, source.canWrite)),
    toRepository(source, answer.repository),
  ]);
  return { repository, issue, branch: null, pull: null };
}

export async function readBody(
  source: Source,
  number: number,
): Promise<{ body: string; versions: BodyVersion[] }> {
  const { repository, viewer } = await source.graph.query(queries.body, WithBody, { number });
  if (!repository.issue) throw gone(source.rest.name, number);
  const { body, userContentEdits } = repository.issue;
  return {
    body: body ?? "",
    versions: await toVersions(userContentEdits, peopleOf(viewer, source.canWrite)),
  };
}

function gone(repo: string, number: number): Gone {
  return new Gone(
    `${repo} has no issue #${number}: it was deleted or transferred, or the number is a pull request's.`,
  );
}

/** GitHub matches the head by name alone, so forks' pull requests are listed too. */
async function choosePull(
  graph: GraphClient,
  first: Answer<WithPulls>,
  branch: string,
): Promise<{ node: PullNode; checksHidden: boolean } | null> {
  let newest = null;
  for (let answer = first; ;) {
    const { nodes, pageInfo } = answer.repository.pullRequests;
    for (const [index, node] of (nodes ?? []).entries()) {
      if (!node || node.isCrossRepository) continue;
      const chosen = { node, checksHidden: answer.checksHidden(["pullRequests", "nodes", index]) };
      if (node.state === "OPEN") return chosen;
      newest ??= chosen;
    }
    if (!pageInfo.hasNextPage) return newest;
    answer = await graph.query(queries.morePulls, WithPulls, { branch, after: pageInfo.endCursor });
  }
}

async function toIssue(
  graph: GraphClient,
  repository: WithIssue,
  number: number,
  people: People,
): Promise<Issue> {
  const { issue: node, nameWithOwner: repo } = repository;
  if (!node) throw gone(repo, number);
  const children = node.subIssues
    ? await graph.all(node.id, select.subIssues(graph.lacking), node.subIssues)
    : [];
  const [outline, author, comments, timeline, versions, subIssues] = await Promise.all([
    toOutline(graph, node, repo),
    people(node.author),
    graph.all(node.id, select.issueComments, node.comments).then((all) => toComments(all, people)),
    toTimeline(node.timelineItems, people),
    toVersions(node.userContentEdits, people),
    // A sub-issue may live in another repository, where its number means something else.
    Promise.all(
      children
        .filter((child) => child.repository.nameWithOwner === repo)
        .map((child) => toOutline(graph, child, repo)),
    ),
  ]);
  return {
    ...outline,
    url: node.url,
    author,
    createdAt: node.createdAt,
    updatedAt: node.updatedAt,
    assignees: nodesOf(node.assignees).map(({ login }) => login),
    viewerReacted: viewerReacted(node),
    comments,
    timeline,
    versions,
    versionsTruncated: node.userContentEdits?.pageInfo.hasNextPage ?? false,
    projectFields: toProjectFields(node),
    parent: node.parent?.repository.nameWithOwner === repo ? node.parent.number : null,
    subIssues,
  };
}

function toProjectFields({ projectItems }: IssueNode): Issue["projectFields"] {
  return Object.fromEntries(
    nodesOf(projectItems).map(({ project, fieldValues }) => [
      project.number,
      Object.fromEntries(
        nodesOf(fieldValues).flatMap(({ field, name }) => (field?.name && name ? [[field.name, name]] : [])),
      ),
    ]),
  );
}
