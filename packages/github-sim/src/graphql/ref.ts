import { requireRole } from "../accounts/users";
import { branchOf, refSha, requiresPull } from "../repos/lookup";
import { classicRules, rulesetRules, type Rule } from "../repos/rulesets";
import { nodeId } from "../state/node-id";
import type { Repo, Rules } from "../state/records";
import { commitNode } from "./commit";
import { listField, type GraphNode } from "./connection";
import type { GraphScope } from "./graph-scope";

export function refNode(
  scope: GraphScope,
  repo: Repo,
  ref: string,
  prefix = /^refs\/[^/]+\//.exec(ref)?.[0] ?? "",
): GraphNode | null {
  const sha = refSha(scope, repo.id, ref);
  if (!sha) return null;
  const classic = classicRules(repo, branchOf(ref));
  return {
    __typename: "Ref",
    id: nodeId("REF", repo.id, ref),
    name: ref.slice(prefix.length),
    prefix,
    target: () => commitNode(scope, repo, scope.git(repo.id).peel(sha)),
    refUpdateRule: () => classic && protectionNode(ref, classic),
    branchProtectionRule: () => {
      if (!classic) return null;
      requireRole(scope, repo, "admin");
      return protectionNode(ref, classic);
    },
    rules: listField(() => rulesetRules(repo, branchOf(ref)), ruleNode),
  };
}

/** The fields of both RefUpdateRule and BranchProtectionRule. */
function protectionNode(ref: string, rules: Rules): GraphNode {
  return {
    pattern: branchOf(ref),
    allowsDeletions: false,
    allowsForcePushes: false,
    requiresLinearHistory: false,
    viewerCanPush: !requiresPull(rules),
    requiredApprovingReviewCount: rules.requiredReviews,
    requiresApprovingReviews: requiresPull(rules),
    dismissesStaleReviews: rules.dismissStaleReviews ?? false,
    requiresCodeOwnerReviews: rules.requireCodeOwnerReviews ?? false,
    requiresConversationResolution: rules.conversationResolution ?? false,
    requiredStatusCheckContexts: rules.requiredChecks ?? [],
    requiresStatusChecks: rules.requiredChecks !== undefined,
    requiresStrictStatusChecks: rules.strict ?? false,
    requiresSignatures: rules.signedCommits ?? false,
    requiresCommitSignatures: rules.signedCommits ?? false,
  };
}

/** GraphQL spells a rule as REST does, in other letter cases. */
function ruleNode({ type, parameters }: Rule): GraphNode {
  const camelCase = (name: string) => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
  const fields = Object.entries(parameters ?? {}).map(([name, value]) => [
    camelCase(name),
    name === "allowed_merge_methods" ? (value as string[]).map((method) => method.toUpperCase()) : value,
  ]);
  return {
    id: nodeId("RR", type),
    type: type.toUpperCase(),
    parameters: parameters && { __typename: camelCase(`_${type}_parameters`), ...Object.fromEntries(fields) },
  };
}
