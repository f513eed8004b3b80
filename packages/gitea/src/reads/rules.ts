import type { BranchRules, MergeMethod } from "@checkweigh/domain";
import { z } from "zod";
import { branchPath } from "../http/repo-api";
import { listOf, unless } from "../http/reply";
import { Sha } from "../http/shapes";
import type { Status } from "./checks";
import { requiredNames } from "./required-checks";
import type { Look } from "./source";

const BranchData = z.object({
  commit: z.object({ id: Sha }),
  protected: z.boolean(),
  required_approvals: z.number(),
  enable_status_check: z.boolean(),
  status_check_contexts: listOf(z.string()),
  user_can_merge: z.boolean(),
  /** Empty unless we are an administrator. */
  effective_branch_protection_name: z.string(),
});
const AdminRules = z.object({ block_on_outdated_branch: z.boolean(), require_signed_commits: z.boolean() });

export interface Protection {
  sha: string;
  isProtected: boolean;
  /** Globs for the required checks. */
  patterns: string[];
  rules: Omit<BranchRules, "requiredChecks">;
}

/** Null if there is no such branch. */
export async function readProtection(
  { api, repo, people, source }: Look,
  name: string,
): Promise<Protection | null> {
  const branch = await api.find(`/branches/${branchPath(name)}`, BranchData);
  if (!branch) return null;
  const { effective_branch_protection_name: rule, status_check_contexts: contexts } = branch;
  const hidden = rule
    ? await unless([403, 404], api.get(`/branch_protections/${encodeURIComponent(rule)}`, AdminRules))
    : null;
  const methods = {
    squash: repo.allow_squash_merge,
    merge: repo.allow_merge_commits,
    rebase: repo.allow_rebase,
  };
  return {
    sha: branch.commit.id,
    isProtected: branch.protected,
    // A rule that names no check asks for at least one, and for all that there are.
    patterns: !branch.enable_status_check ? [] : contexts.length > 0 ? contexts : ["*"],
    rules: {
      requiredApprovals: branch.required_approvals,
      requireUpToDate:
        hidden?.block_on_outdated_branch ?? (branch.protected && source.mergeability.mustBeUpToDate(name)),
      requireSignatures: hidden?.require_signed_commits ?? false,
      requireResolvedThreads: false,
      mergeQueue: false,
      mergeMethods: (Object.keys(methods) as MergeMethod[]).filter((method) => methods[method]),
      ...(branch.protected && !branch.user_can_merge && { restricted: "barred" }),
      ...(branch.required_approvals > 0 && { otherWriters: people.others }),
    },
  };
}

/** `head` holds the checks of the pull request that the rules are read for, if any. */
export function toRules({ patterns, rules }: Protection, head: Status[] | null): BranchRules {
  return { ...rules, requiredChecks: requiredNames(patterns, head) };
}
