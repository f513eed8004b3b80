import type { Policy } from "../rules/policy/policy";
import type { Base, MergeMethod, Repository } from "../words/snapshot/repository";

export function defaultBaseOf({
  defaultBranch,
  defaultSha,
  baseChecks,
  rules,
  hasCiFiles,
}: Repository): Base {
  return { name: defaultBranch, sha: defaultSha, checks: baseChecks, rules, hasCiFiles };
}

/** The policy's, or else the first that the base allows. */
export function mergeMethodOf({ rules }: Pick<Base, "rules">, { merge }: Policy): MergeMethod | undefined {
  return (
    merge.method ?? (["squash", "merge", "rebase"] as const).find((one) => rules.mergeMethods.includes(one))
  );
}
