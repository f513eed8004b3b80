import { isCiPath, type Base, type BranchRules, type Repository } from "@checkweigh/domain";
import { Refused, type Remote } from "@checkweigh/engine";
import { z } from "zod";
import { capabilitiesWithout } from "../capabilities";
import { nodesOf } from "../graphql/client";
import { BaseNode, MergingNode, RepositoryNode } from "../graphql/nodes";
import * as queries from "../graphql/queries";
import { unless } from "../http/refusal";
import { refPath, type RepoClient } from "../http/repo-client";
import { readBaseChecks } from "./checks";
import { readPolicyText } from "./policy";
import { combineRules } from "./rules";
import type { Source } from "./source";

export async function readRepository(source: Source): Promise<Repository> {
  return toRepository(source, (await source.graph.query(queries.repository, RepositoryNode)).repository);
}

export async function toRepository(source: Source, node: RepositoryNode): Promise<Repository> {
  if (!node.defaultBranchRef) {
    throw new Refused(
      `${node.nameWithOwner} is empty. Push a first commit, so that work has a branch to start from.`,
    );
  }
  const { name, target } = node.defaultBranchRef;
  const [rules, baseChecks] = await Promise.all([
    readRules(source, node, node.defaultBranchRef),
    readBaseChecks(source.graph, target.statusCheckRollup, name),
  ]);
  const authored = nodesOf(target.history).filter(
    ({ messageHeadline }) => !messageHeadline.startsWith("Merge "),
  );
  const signedOff = authored.filter(({ messageBody }) => /^Signed-off-by: /im.test(messageBody));
  return {
    name: node.nameWithOwner,
    defaultBranch: name,
    defaultSha: target.oid,
    policyText: await readPolicyText(source, node.policy, target.tree),
    hasCiFiles:
      [node.workflows, node.giteaWorkflows, node.forgejoWorkflows].some(
        (folder) => folder?.entries?.length,
      ) || (target.tree?.entries ?? []).some((entry) => isCiPath(entry.name)),
    baseChecks,
    recentSubjects: nodesOf(target.history).map(({ messageHeadline }) => messageHeadline),
    signsOff: node.webCommitSignoffRequired || signedOff.length * 2 > authored.length,
    descriptionBecomesCommit: [node.squashMergeCommitMessage, node.mergeCommitMessage].includes("PR_BODY"),
    pullTemplate: node.pullRequestTemplates?.[0]?.body ?? null,
    rules,
    capabilities: capabilitiesWithout(source.graph.lacking),
  };
}

async function readRules(source: Source, node: MergingNode, ref: BaseNode): Promise<BranchRules> {
  const rules = combineRules(node, ref, await source.ruleSources(ref.name));
  const otherWriters = rules.requiredApprovals > 0 ? await source.otherWriters() : undefined;
  return otherWriters === undefined ? rules : { ...rules, otherWriters };
}

const WithBase = MergingNode.extend({ ref: BaseNode.nullable() });

export async function readBase(source: Source, branch: string): Promise<Base | null> {
  const { repository } = await source.graph.query(queries.base, WithBase, {
    branch,
    ref: `refs/heads/${branch}`,
  });
  const { ref } = repository;
  if (!ref) return null;
  const [rules, checks] = await Promise.all([
    readRules(source, repository, ref),
    readBaseChecks(source.graph, ref.target.statusCheckRollup, branch),
  ]);
  // Without listing its workflows, any folder that may hold them counts. That only makes a missing check matter more.
  const hasCiFiles = (ref.target.tree?.entries ?? []).some(
    ({ name }) => isCiPath(name) || isCiPath(`${name}/workflows`),
  );
  return { name: branch, sha: ref.target.oid, checks, rules, hasCiFiles };
}

const Ref = z.object({ ref: z.string(), object: z.object({ sha: z.string() }) });

/** Heads by branch name. Unlike a single ref's 404, an empty list has an ETag. An empty repository gives 409. */
export async function readHeads(rest: RepoClient, prefix: string): Promise<Map<string, string>> {
  const refs = await unless([409], rest.list(`/git/matching-refs/heads/${refPath(prefix)}`, Ref));
  return new Map(refs?.map(({ ref, object }) => [ref.slice("refs/heads/".length), object.sha]));
}

export async function readBranchHead(rest: RepoClient, branch: string): Promise<string | null> {
  return (await readHeads(rest, branch)).get(branch) ?? null;
}

export async function readRemote(rest: RepoClient): Promise<Remote> {
  // Reading the summary afresh renews a token that has gone stale, which git could not do.
  const { clone_url } = await rest.summary();
  const { token } = await rest.auth.bearer();
  return {
    url: clone_url,
    authorization: `Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`,
  };
}
