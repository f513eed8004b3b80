import { hashOf } from "../../words/hash";
import type { Policy } from "../policy/policy";
import { approverOf, highest, type Finding } from "../risk/risk";
import { ruleId } from "../risk/rule-id";

/**
 * Sends one in `askOneIn` of the merges that a rule would let through to a person. Only `lot` decides which, so a new
 * commit is no new draw, and a merge that one rule would pick is picked by any rule that asks more often.
 */
export function spotCheck(graded: Finding, { risk }: Policy, lot: string): Finding[] {
  const rule = risk.rules.find((one) => ruleId(one) === graded.rule);
  if (!rule?.askOneIn || approverOf(rule.merge)) return [];
  const draw = Number.parseInt(hashOf(["spotCheck", lot]).slice(0, 12), 16) / 16 ** 12;
  if (draw * rule.askOneIn >= 1) return [];
  const message = `Its risk rule sends one merge in ${rule.askOneIn} to a person, and this one was drawn at random. Your answer keeps the record of such changes up to date.`;
  return [{ code: "spotCheck", risk: highest(["high", risk.merge]), message }];
}
