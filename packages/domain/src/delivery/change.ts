import type { Finding } from "../rules/risk/risk";
import type { BaseHistory, Comparison } from "../words/snapshot/diff";
import { counted } from "../words/text/counted";

/** Names the change as it would merge. A base that moves on and leaves the same change leaves the same name. */
export function identityOf({ diff }: Comparison, history: BaseHistory): string {
  return history.kind === "rewritten" ? `${diff.digest}+${history.commits}` : diff.digest;
}

/** Someone removed those commits on purpose, so no merge rule lets them back in unasked. */
export function gradeHistory(history: BaseHistory, base: string, mayReset = true): Finding[] {
  if (history.kind !== "rewritten") return [];
  const message = `It brings back ${counted(history.commits, "commit")} that a force-push removed from ${base}. To leave that out, ${mayReset ? "say /reset on the issue or " : ""}rebase its branch.`;
  return [{ code: "removedCommits", risk: "high", message }];
}
