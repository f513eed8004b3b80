import type { PlanDraft } from "../item/plan/build";
import { record, wait, type Waiting } from "../item/plan/plan";
import { backOff } from "../item/plan/waits";
import type { Command } from "../rules/commands/catalog";
import { MINUTE } from "../words/instant";
import { isUnfinished, type Check } from "../words/snapshot/repository";
import { repair, type Candidate, type Move } from "./candidate";
import { namesOf } from "./check-tally";
import type { DeliveryTerms } from "./state";
import { updateDraft } from "./update";

const names = (checks: Check[]): string => namesOf(checks).join(", ");

/** Neither a flake nor a broken base is the fault of the code, so those are ruled out before a repair. */
export function answerRedChecks(candidate: Candidate, failed: Check[]): Move {
  const { pull, base, comparison, delivery, snapshot } = candidate;
  const { rerunHead, wasBaseRed } = delivery.checks;
  const isBaseRed = failsOnBase(failed, base.checks, wasBaseRed);
  const isBaseMended = wasBaseRed && !isBaseRed;
  // A job that is run again tests the same commits, so it would never see the base's fix.
  if (isBaseMended && candidate.takesCommits && comparison.behind > 0)
    return { kind: "step", draft: updateDraft(candidate) };
  const rerun = snapshot.repository.capabilities.rerun ? rerunDraft(failed, pull.headSha) : null;
  if (rerun && (rerunHead !== pull.headSha || isBaseMended)) return { kind: "step", draft: rerun };
  if (isBaseRed) return wasBaseRed ? waitForBase(candidate, failed) : record({ type: "checks.baseRed" });
  return repair(
    failed.map((check) => ({
      kind: "checks",
      about: "a failed check",
      text: describeFailure(check, snapshot.logs),
    })),
  );
}

/** Whether all of these fail on the base too. Once they have, a fix there counts only when it has passed. */
function failsOnBase(failed: Check[], baseChecks: Check[], hasBefore: boolean): boolean {
  const isRed = (check: Check): boolean => check.status === "failed" || (hasBefore && isUnfinished(check));
  return failed.every(({ name }) => baseChecks.some((check) => check.name === name && isRed(check)));
}

function waitForBase(input: Candidate, failed: Check[]): Waiting {
  return wait({
    reason: "base",
    summary: `${names(failed)} fails on ${input.base.name} too.`,
    patienceMs: input.policy.deadlines.checks * MINUTE,
    until: backOff(input, "base", 10 * MINUTE),
  });
}

/** Null if none is a job that can be run again. */
function rerunDraft(failed: Check[], head: string): PlanDraft<DeliveryTerms> | null {
  const runIds = [...new Set(failed.flatMap(({ actions }) => actions?.runId ?? []))];
  if (runIds.length === 0) return null;
  return {
    transition: "rerunChecks",
    summary: `Run ${names(failed)} again, in case of a flake`,
    commands: runIds.map((runId): Command => {
      const jobs = failed.filter(({ actions }) => actions?.runId === runId);
      return {
        kind: "github.rerunChecks",
        runId,
        checkIds: jobs.map(({ id }) => id),
        names: jobs.map(({ name }) => name),
      };
    }),
    facts: [{ type: "checks.rerun", head }],
  };
}

function describeFailure({ id, name, summary, url }: Check, logs: Record<string, string>): string {
  return [name, summary, logs[id] ?? url].filter(Boolean).join("\n\n");
}
