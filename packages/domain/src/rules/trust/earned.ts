import { stringify } from "yaml";
import type { MergeRule } from "../policy/policy";
import { upperBound } from "./bound";
import { conditionsOfKind, isNarrower, isOfKind, RULE_KINDS, type RuleKind } from "./change-kinds";
import { tallyOf, type SettledOffer } from "./tally";

/** The highest bound on a kind's failure rate at which a rule is suggested. */
export const TOLERATED_FAILURE_RATE = 0.1;

/** The 5% chance of error is shared among the kinds, so that picking the best of them is allowed for. */
const ALPHA = 0.05 / RULE_KINDS.length;

/** The fewest approvals that earn a rule, when none has failed. */
export const FEWEST_APPROVALS = Math.ceil(Math.log(ALPHA) / Math.log1p(-TOLERATED_FAILURE_RATE));

/** The kinds whose record supports a rule, wider ones first. */
export function earnedKinds(offers: SettledOffer[], tolerated = TOLERATED_FAILURE_RATE): RuleKind[] {
  return RULE_KINDS.filter((kind) => {
    const narrower = RULE_KINDS.filter((other) => isNarrower(other, kind));
    const all = offers.filter(({ traits }) => isOfKind(traits, kind));
    // Otherwise a long run of small changes to the docs would earn a rule for large changes to the code.
    const own = all.filter(({ traits }) => !narrower.some((other) => isOfKind(traits, other)));
    return cautiousBound(all) <= tolerated && cautiousBound(own) <= tolerated;
  });
}

/** A merge that nobody looked at never counts for a kind, and counts against it if it was reverted. */
function cautiousBound(offers: SettledOffer[]): number {
  const { approved, sentBack, reverted, unseenReverted } = tallyOf(offers);
  const failures = sentBack + reverted + unseenReverted;
  return upperBound(failures, approved + failures, ALPHA);
}

export function ruleFor(kind: RuleKind): MergeRule {
  return { merge: "low", askOneIn: 10, when: conditionsOfKind(kind) };
}

export function yamlOfRule(rule: MergeRule): string {
  return stringify({ risk: { rules: [rule] } });
}
