import { z } from "zod";
import { requireRole } from "../accounts/users";
import { renameBranch } from "../repos/lifecycle";
import { branchOf, branchSha, fullName, listRefs, requiresPull, rulesFor } from "../repos/lookup";
import { classicRules, rulesetRules } from "../repos/rulesets";
import type { Rules } from "../state/records";
import { found } from "../state/refusal";
import { commitView } from "../views/commit";
import { apiUrlOf, pageUrlOf } from "../views/repo";
import { created, noContent, ok, paged, type RepoCall, type Routes } from "./route";

const Protection = z.object({
  required_status_checks: z
    .object({
      strict: z.boolean(),
      contexts: z.array(z.string()),
      checks: z.array(z.object({ context: z.string() })),
    })
    .partial()
    .nullish(),
  required_pull_request_reviews: z
    .object({
      required_approving_review_count: z.number().default(1),
      dismiss_stale_reviews: z.boolean().optional(),
      require_code_owner_reviews: z.boolean().optional(),
    })
    .nullish(),
  required_conversation_resolution: z.boolean().optional(),
});

export const branchRoutes: Routes = {
  "GET /rules/branches/{branch+}": (call) => {
    const source = {
      ruleset_source_type: "Repository",
      ruleset_source: fullName(call.repo),
      ruleset_id: call.repo.id,
    };
    return paged(call, rulesetRules(call.repo, call.param("branch")), (rule) => ({ ...rule, ...source }));
  },
  "GET /rulesets/{ruleset_id}": ({ scope, repo, param }) => {
    const rules = found(
      repo.rules?.source !== "classic" && Number(param("ruleset_id")) === repo.id ? repo.rules : null,
    );
    return ok({
      ...{ id: repo.id, name: "Rules", target: "branch", enforcement: "active" },
      ...{ source_type: "Repository", source: fullName(repo) },
      current_user_can_bypass: rules.onlyUpdatedBy?.includes(scope.actor) ? "always" : "never",
    });
  },
  "GET /branches": (call) =>
    paged(call, listRefs(call.scope, call.repo.id, "refs/heads/"), ({ name, sha }) => ({
      name: branchOf(name),
      commit: { sha, url: `${apiUrlOf(call.scope, call.repo)}/commits/${sha}` },
      protected: rulesFor(call.repo, branchOf(name)) !== null,
    })),
  "GET /branches/{branch+}/protection": (call) => ok(protectionView(call, protectionOf(call))),
  "PUT /branches/{branch+}/protection": (call) => {
    const { scope, repo } = call;
    const branch = call.param("branch");
    requireRole(scope, repo, "admin");
    found(branchSha(scope, repo.id, branch), "Branch not found");
    const {
      required_status_checks: checks,
      required_pull_request_reviews: reviews,
      required_conversation_resolution,
    } = call.body(Protection);
    const rules: Rules = {
      branch,
      source: "classic",
      requiredChecks: checks?.checks?.map(({ context }) => context) ?? checks?.contexts,
      strict: checks?.strict,
      requiredReviews: reviews?.required_approving_review_count,
      dismissStaleReviews: reviews?.dismiss_stale_reviews,
      requireCodeOwnerReviews: reviews?.require_code_owner_reviews,
      conversationResolution: required_conversation_resolution,
    };
    scope.db.repos.set(repo.id, repo).rules = rules;
    return ok(protectionView(call, rules));
  },
  "DELETE /branches/{branch+}/protection": (call) => {
    protectionOf(call);
    call.scope.db.repos.set(call.repo.id, call.repo).rules = null;
    return noContent;
  },
  "POST /branches/{branch+}/rename": (call) => {
    const { scope, repo } = call;
    const branch = call.param("branch");
    const { new_name } = call.body(z.object({ new_name: z.string() }));
    requireRole(scope, repo, branch === repo.defaultBranch || rulesFor(repo, branch) ? "admin" : "write");
    renameBranch(scope, repo, branch, new_name);
    return created(branchView(call, new_name));
  },
  "GET /branches/{branch+}": (call) => ok(branchView(call, call.param("branch"))),
};

function protectionOf({ scope, repo, param }: RepoCall): Rules {
  requireRole(scope, repo, "admin");
  return found(classicRules(repo, param("branch")), "Branch not protected");
}

function requiredChecksView(rules: Rules | null): object {
  const contexts = rules?.requiredChecks ?? [];
  return {
    enforcement_level: contexts.length > 0 ? "everyone" : "off",
    contexts,
    checks: contexts.map((context) => ({ context, app_id: null })),
  };
}

function branchView({ scope, repo }: RepoCall, name: string): object {
  const sha = found(branchSha(scope, repo.id, name), "Branch not found");
  const self = `${apiUrlOf(scope, repo)}/branches/${encodeURI(name)}`;
  const classic = classicRules(repo, name);
  return {
    name,
    commit: commitView(scope, repo, sha),
    protected: rulesFor(repo, name) !== null,
    protection_url: `${self}/protection`,
    protection: { enabled: classic !== null, required_status_checks: requiredChecksView(classic) },
    _links: { self, html: `${pageUrlOf(scope, repo)}/tree/${encodeURI(name)}` },
  };
}

function protectionView({ scope, url: { pathname } }: RepoCall, rules: Rules): object {
  const url = scope.origin + pathname;
  const reviews = {
    url: `${url}/required_pull_request_reviews`,
    required_approving_review_count: rules.requiredReviews ?? 0,
    dismiss_stale_reviews: rules.dismissStaleReviews ?? false,
    require_code_owner_reviews: rules.requireCodeOwnerReviews ?? false,
  };
  const checks = {
    ...requiredChecksView(rules),
    strict: rules.strict ?? false,
    url: `${url}/required_status_checks`,
    contexts_url: `${url}/required_status_checks/contexts`,
  };
  return {
    url,
    ...(rules.requiredChecks && { required_status_checks: checks }),
    ...(requiresPull(rules) && { required_pull_request_reviews: reviews }),
    required_signatures: { url: `${url}/required_signatures`, enabled: rules.signedCommits ?? false },
    required_conversation_resolution: { enabled: rules.conversationResolution ?? false },
    enforce_admins: { url: `${url}/enforce_admins`, enabled: true },
  };
}
