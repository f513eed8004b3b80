import type { RunEnd } from "@checkweigh/engine";

export function notRun(
  status: "failed" | "cancelled" | "loginFailed" | "overBudget",
  message: string,
): RunEnd {
  return { status, message, session: null, usage: { tokens: 0, usd: 0, estimated: false } };
}
