import type { Policy } from "../rules/policy/policy";
import type { MergeMethod, Repository } from "../words/snapshot/repository";

/** The policy's, or else the first that the repository allows. */
export function mergeMethodOf({ rules }: Repository, { merge }: Policy): MergeMethod | undefined {
  return (
    merge.method ?? (["squash", "merge", "rebase"] as const).find((one) => rules.mergeMethods.includes(one))
  );
}
