import type { BranchRules, MergeMethod } from "@checkweigh/domain";
import { z } from "zod";
import type { RepositoryNode } from "../graphql/nodes";
import { unless } from "../http/refusal";
import { refPath, type RepoClient } from "../http/repo-client";

const Rule = z.object({
  type: z.string(),
  parameters: z
    .object({
      required_status_checks: z.array(z.object({ context: z.string() })),
      strict_required_status_checks_policy: z.boolean(),
      required_approving_review_count: z.number(),
      required_review_thread_resolution: z.boolean(),
      allowed_merge_methods: z.array(z.string()),
    })
    .partial()
    .optional(),
});
type Rule = z.infer<typeof Rule>;

const ClassicChecks = z.object({
  enforcement_level: z.string().optional(),
  contexts: z.array(z.string()),
  strict: z.boolean().optional(),
});
type ClassicChecks = z.infer<typeof ClassicChecks>;

const Branch = z.object({
  name: z.string(),
  protection: z.object({ required_status_checks: ClassicChecks.optional() }).optional(),
});

export interface RuleSources {
  rulesets: Rule[];
  classicChecks: ClassicChecks | null;
}

export async function readRuleSources(rest: RepoClient, branch: string): Promise<RuleSources> {
  // A private repository on the free plan has no rulesets, and says so with a 403.
  const [rulesets, classic] = await Promise.all([
    unless([403, 404], rest.list(`/rules/branches/${refPath(branch)}?per_page=100`, Rule)),
    unless([404], rest.get(`/branches/${refPath(branch)}`, Branch)),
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
