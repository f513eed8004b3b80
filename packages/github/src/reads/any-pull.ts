import type { PullReading } from "@checkweigh/domain";
import { Gone } from "@checkweigh/engine";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { OpeningNode, PullNode, RepositoryNode } from "../graphql/nodes";
import * as queries from "../graphql/queries";
import { BranchNode, toBranch } from "./branch";
import { peopleOf } from "./people";
import { toPull } from "./pull";
import { toRepository } from "./repository";
import type { Source } from "./source";

const WithOpening = z.object({ pullRequest: OpeningNode.nullable() });
const WithPull = RepositoryNode.extend({
  ...BranchNode.shape,
  pullRequest: PullNode.extend(OpeningNode.shape).nullable(),
});

/** Reads a pull request by its number. The name of its branch is remembered, so that later readings take one query. */
export function pullReader(source: Source): (number: number) => Promise<PullReading> {
  const { graph, rest } = source;
  const branches = new LRUCache<number, string>({ max: 1000 });
  const gone = (number: number): Gone =>
    new Gone(`${rest.name} has no issue or pull request #${number}: it was deleted or transferred.`);

  return async function readPull(number) {
    const name =
      branches.get(number) ??
      (await graph.query(queries.opening, WithOpening, { number })).repository.pullRequest?.headRefName;
    if (name === undefined) throw gone(number);
    const answer = await graph.query(queries.pullWithBranch, WithPull, {
      number,
      branch: name,
      ref: `refs/heads/${name}`,
    });
    const node = answer.repository.pullRequest;
    if (!node) throw gone(number);
    branches.set(number, node.headRefName);
    if (node.headRefName !== name) return readPull(number);

    const people = peopleOf(answer.viewer, source.canWrite);
    const isFork = node.isCrossRepository;
    const [repository, pull, author, rules] = await Promise.all([
      toRepository(source, answer.repository),
      toPull(source, node, answer.repository, people, answer.checksHidden(["pullRequest"])),
      people(node.author),
      isFork || node.state !== "OPEN" ? null : source.ruleSources(name),
    ]);
    return {
      ...{ repository, pull, author, createdAt: node.createdAt },
      branch: isFork ? null : toBranch(name, answer.repository),
      head: { name, isFork, isProtected: rules?.isProtected ?? false },
    };
  };
}
