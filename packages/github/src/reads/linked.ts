import type { LinkedIssue } from "@checkweigh/domain";
import { Gone } from "@checkweigh/engine";
import { z } from "zod";
import { nodesOf } from "../graphql/client";
import { LinkedNode } from "../graphql/nodes";
import * as queries from "../graphql/queries";
import { toComments, toTimeline, toVersions } from "./activity";
import { peopleOf } from "./people";
import type { Source } from "./source";

const WithLinked = z.object({ issueOrPullRequest: LinkedNode.nullable() });

export async function readLinked({ graph, rest, canWrite }: Source, number: number): Promise<LinkedIssue> {
  const { repository, viewer } = await graph.query(queries.linked, WithLinked, { number });
  const node = repository.issueOrPullRequest;
  if (!node) throw new Gone(`${rest.name} has no issue or pull request #${number}.`);
  const people = peopleOf(viewer, canWrite);
  const [author, comments, timeline, versions] = await Promise.all([
    people(node.author),
    toComments(nodesOf(node.comments), people),
    toTimeline(node.timelineItems, people),
    toVersions(node.userContentEdits, people),
  ]);
  const { title, createdAt, updatedAt } = node;
  return {
    ...{ number, title, createdAt, updatedAt, author, comments, timeline, versions },
    body: node.body ?? "",
    byViewer: node.viewerDidAuthor,
    isPull: node.merged !== undefined,
    state: node.merged ? "merged" : node.closed ? "closed" : "open",
    earlierComments: node.comments.totalCount - comments.length,
    versionsTruncated: node.userContentEdits?.pageInfo.hasNextPage ?? false,
  };
}
