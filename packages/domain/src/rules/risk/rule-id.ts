import { hashOf } from "../../words/hash";
import type { MergeRule } from "../policy/policy";

/** Names a merge rule by what it says, so that moving it in the list leaves it the same rule. */
export function ruleId(rule: MergeRule): string {
  return hashOf(rule).slice(0, 16);
}
