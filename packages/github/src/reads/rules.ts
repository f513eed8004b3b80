import type { BranchRules, MergeMethod } from "@checkweigh/domain";
import type { RepositoryNode } from "../graphql/nodes";
import { unless } from "../http/refusal";
import { refPath, type RepoClient } from "../http/repo-client";

interface Rule {
  type: string;
  parameters?: {
    required_status_checks?: { context: string }[];
    strict_required_status_checks_policy?: boolean;
    required_approving_review_count?: number;
    required_review_thread_resolution?: boolean;
    allowed_merge_methods?: string[];
  };
}

interface ClassicChecks {
  enforcement_level?: string;
  contexts: string[];
  strict?: boolean;
}

export interface RuleSources {
  rulesets: Rule[];
  classicChecks: ClassicChecks | null;
}

export async function readRuleSources(rest: RepoClient, branch: string): Promise<RuleSources> {
  type BranchReply = { protection?: { required_status_checks?: ClassicChecks } };
  // A private repository on the free plan has no rulesets, and says so with a 403.
  const [rulesets, classic] = await Promise.all([
    unless([403, 404], rest.list<Rule>(`/rules/branches/${refPath(branch)}?per_page=100`)),
    unless([404], rest.get<BranchReply>(`/branches/${refPath(branch)}`)),
  ]);
  const checks = classic?.protection?.required_status_checks;
  return {
    rulesets: rulesets ?? [],
    classicChecks: checks && checks.enforcement_level !== "off" ? checks : null,
  };
}

/** Where rules overlap, the strictest holds. */
export function combineRules(node: RepositoryNode, { rulesets, classicChecks }: RuleSources): BranchRules {
  const classic = node.defaultBranchRef?.branchProtectionRule ?? node.defaultBranchRef?.refUpdateRule;
  const parameters = rulesets.map((rule) => rule.parameters ?? {});
  const has = (type: string): boolean => rulesets.some((rule) => rule.type === type);

  const isLinear = has("required_linear_history") || classic?.requiresLinearHistory;
  const enabled: [MergeMethod, boolean][] = [
    ["squash", node.squashMergeAllowed],
    ["merge", node.mergeCommitAllowed && !isLinear],
    ["rebase", node.rebaseMergeAllowed],
  ];
  const requiredChecks = [
    ...parameters.flatMap((rule) => rule.required_status_checks ?? []).map(({ context }) => context),
    ...(classicChecks?.contexts ?? []),
    ...(classic?.requiredStatusCheckContexts ?? []).filter((context) => context !== null),
  ];
  return {
    requiredChecks: [...new Set(requiredChecks)],
    requiredApprovals: Math.max(
      classic?.requiredApprovingReviewCount ?? 0,
      ...parameters.map((rule) => rule.required_approving_review_count ?? 0),
    ),
    requireUpToDate:
      parameters.some((rule) => rule.strict_required_status_checks_policy) ||
      // GitHub keeps this setting ticked while status checks are switched off.
      Boolean(classicChecks && (classicChecks.strict ?? classic?.requiresStrictStatusChecks)),
    requireSignatures:
      has("required_signatures") || Boolean(classic?.requiresSignatures ?? classic?.requiresCommitSignatures),
    requireResolvedThreads:
      parameters.some((rule) => rule.required_review_thread_resolution) ||
      Boolean(classic?.requiresConversationResolution),
    mergeQueue: has("merge_queue") || node.mergeQueue !== null,
    mergeMethods: enabled
      .filter(([, isEnabled]) => isEnabled)
      .map(([method]) => method)
      .filter((method) => parameters.every((rule) => rule.allowed_merge_methods?.includes(method) ?? true)),
  };
}
