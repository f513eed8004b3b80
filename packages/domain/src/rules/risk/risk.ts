import type { Role } from "../../words/role";

export const RISKS = ["safe", "low", "medium", "high", "critical"] as const;
export type Risk = (typeof RISKS)[number];

/** A reason for a plan's risk. */
export interface Finding {
  code: string;
  risk: Risk;
  message: string;
  /** The plan cannot run, whoever approves it. */
  fatal?: true;
  /** The `ruleId` of the merge rule that it comes from. */
  rule?: string;
}

export function atLeast(risk: Risk, floor: Risk): boolean {
  return RISKS.indexOf(risk) >= RISKS.indexOf(floor);
}

export function highest(risks: Risk[]): Risk {
  return risks.reduce((top, risk) => (atLeast(risk, top) ? risk : top), "safe");
}

/** Who may let a plan of this risk run; null if it runs by itself. */
export function approverOf(risk: Risk): Role | null {
  return ({ safe: null, low: null, medium: "operator", high: "approver", critical: "admin" } as const)[risk];
}
