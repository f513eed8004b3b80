import type { Repo } from "../state/records";
import { requiresPull, rulesFor } from "./lookup";

export interface Rule {
  type: string;
  parameters?: Record<string, unknown>;
}

/** A branch's rules as the rulesets API lists them. Of classic protection it shows nothing. */
export function rulesetRules(repo: Repo, branch: string | null): Rule[] {
  const rules = rulesFor(repo, branch);
  if (!rules || rules.source === "classic") return [];
  const list: Rule[] = [{ type: "deletion" }, { type: "non_fast_forward" }];
  if (rules.onlyUpdatedBy) list.push({ type: "update" });
  if (rules.signedCommits) list.push({ type: "required_signatures" });
  if (requiresPull(rules) || rules.mergeMethods) {
    const parameters = {
      required_approving_review_count: rules.requiredReviews ?? 0,
      dismiss_stale_reviews_on_push: rules.dismissStaleReviews ?? false,
      require_code_owner_review: rules.requireCodeOwnerReviews ?? false,
      require_last_push_approval: false,
      required_review_thread_resolution: rules.conversationResolution ?? false,
      allowed_merge_methods: rules.mergeMethods ?? ["merge", "squash", "rebase"],
    };
    list.push({ type: "pull_request", parameters });
  }
  if (rules.requiredChecks || rules.strict) {
    const parameters = {
      strict_required_status_checks_policy: rules.strict ?? false,
      required_status_checks: (rules.requiredChecks ?? []).map((context) => ({ context })),
    };
    list.push({ type: "required_status_checks", parameters });
  }
  if (rules.mergeQueue) {
    const parameters = {
      merge_method: ((rules.mergeMethods ?? repo.mergeMethods)[0] ?? "merge").toUpperCase(),
      grouping_strategy: "ALLGREEN",
      check_response_timeout_minutes: 60,
      max_entries_to_build: 1,
      max_entries_to_merge: 1,
      min_entries_to_merge: 1,
      min_entries_to_merge_wait_minutes: 0,
    };
    list.push({ type: "merge_queue", parameters });
  }
  return list;
}

export function classicRules(repo: Repo, branch: string | null): Repo["rules"] {
  return repo.rules?.source === "classic" ? rulesFor(repo, branch) : null;
}
