import type { BranchRules, MergeMethod } from "@checkweigh/domain";
import { z } from "zod";
import type { BaseNode, MergingNode } from "../graphql/nodes";
import { unless } from "../http/refusal";
import { refPath, type RepoClient } from "../http/repo-client";

const Rule = z.object({
  type: z.string(),
  ruleset_id: z.number().optional(),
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
  protection: z
    .object({ enabled: z.boolean().optional(), required_status_checks: ClassicChecks.optional() })
    .optional(),
});

export interface RuleSources {
  rulesets: Rule[];
  classicChecks: ClassicChecks | null;
  /** Some rule is about who may push to it. */
  isProtected: boolean;
  restricted: BranchRules["restricted"];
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
    isProtected:
      Boolean(classic?.protection?.enabled) ||
      (rulesets ?? []).some(({ type }) => AGAINST_PUSHES.includes(type)),
    restricted: await readRestriction(rest, rulesets ?? []),
  };
}

const AGAINST_PUSHES = ["pull_request", "required_status_checks", "update"];

const Ruleset = z.object({ current_user_can_bypass: z.string().optional() });

/** Undefined if no rule restricts updates, or if GitHub does not say whether we may bypass it. */
async function readRestriction(rest: RepoClient, rules: Rule[]): Promise<BranchRules["restricted"]> {
  const answers = await Promise.all(
    rules
      .filter(({ type }) => type === "update")
      .map(
        async ({ ruleset_id }) =>
          (await unless([403, 404], rest.get(`/rulesets/${ruleset_id}`, Ruleset)))?.current_user_can_bypass,
      ),
  );
  if (answers.includes("never")) return "barred";
  return answers.length > 0 && !answers.includes(undefined) ? "bypassed" : undefined;
}

/** Where rules overlap, the strictest holds. */
export function combineRules(
  node: MergingNode,
  ref: BaseNode,
  { rulesets, classicChecks, restricted }: RuleSources,
): BranchRules {
  const classic = ref.branchProtectionRule ?? ref.refUpdateRule;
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
    ...(restricted && { restricted }),
  };
}
