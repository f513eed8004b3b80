import type { OwnMerge } from "../item/aftermath";
import type { ItemEvent } from "../item/events";
import type { Observation } from "../item/plan/input";
import { isMerge } from "../item/plan/rejection";
import type { Step } from "../item/step";
import { approverOf, type Finding } from "../rules/risk/risk";
import { MINUTE, plus } from "../words/instant";
import type { PullRequest } from "../words/snapshot/pull";
import type { Candidate } from "./candidate";
import type { Delivery, SentMerge } from "./state";

/** Noted when the command starts, since a step that is cut short records nothing and yet its write may have arrived. */
export function sentAfter(sent: SentMerge | null, event: ItemEvent, step: Step | null): SentMerge | null {
  // A step that takes it out of the queue is overtaken only if the queue has merged it first.
  const wasTooLate = step?.plan.transition === "dequeue" && step.verdict?.status === "overtaken";
  // A read that lags can hide that merge, so one of this commit is watched in any case. No rule is blamed for it.
  if (event.type === "pull.dequeued") return wasTooLate ? sent : sent && { ...sent, rule: null };
  if (!step || !isMerge(step.plan)) return sent;
  if (event.type === "step.failed") return sent?.isRepeated ? sent : null;
  const { commands, reasons, risk, restsOn } = step.plan;
  const [command] = commands;
  if (event.type !== "command.started" || !command || !("graded" in command)) return sent;
  const graded = reasons.find(({ rule }) => rule);
  const isOneCommit = command.kind === "github.merge" && command.method !== "rebase";
  return {
    sha: command.sha,
    ...(sent?.sha === command.sha && { isRepeated: true }),
    digest: isOneCommit ? null : (restsOn.change?.split("+")[0] ?? ""),
    rule: graded?.rule && !approverOf(risk) ? { id: graded.rule, message: graded.message } : null,
  };
}

/** Null unless the pull request has merged at our asking, in a repository that shows some sign of having checks. */
export function ownMergeOf(
  { snapshot: { repository }, policy, now }: Observation,
  pull: PullRequest | null,
  { sent }: Delivery,
  issues: OwnMerge["issues"],
): OwnMerge | null {
  if (pull?.state !== "merged" || !pull.mergeCommit || sent?.sha !== pull.headSha) return null;
  if (!repository.hasCiFiles && repository.baseChecks.length === 0 && !pull.checks?.length) return null;
  const { firstCheck, checks } = policy.deadlines;
  return {
    ...{ pull: pull.number, title: pull.title, base: pull.base, commit: pull.mergeCommit },
    ...{ digest: sent.digest, rule: sent.rule, issues, ignoredChecks: policy.checks.ignore },
    firstCheckBy: plus(now, Math.min(firstCheck, checks) * MINUTE),
    checksBy: plus(now, checks * MINUTE),
  };
}

/** What an earlier merge that went wrong means for this one. A fix for the base is not held up by the base being red. */
export function brakesOn({ capacity: { brakes }, base, mendsBase }: Candidate, graded: Finding): Finding[] {
  const paused = mendsBase ? undefined : brakes?.bases.find(({ name }) => name === base.name);
  const suspended = brakes?.rules.find(({ id }) => id === graded.rule);
  return [
    ...(paused ? [{ code: "redBase", risk: "high", message: paused.why } as const] : []),
    ...(suspended ? [{ code: "suspendedRule", risk: "high", message: suspended.why } as const] : []),
  ];
}
