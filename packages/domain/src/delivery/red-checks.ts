import type { Command } from "../rules/commands/catalog";
import type { PlanDraft } from "../item/plan/build";
import type { PlanInput } from "../item/plan/input";
import { wait, type Decision } from "../item/plan/plan";
import { backOff } from "../item/plan/waits";
import { isUnfinished, type Check } from "../words/snapshot/repository";
import { MINUTE } from "../words/instant";
import { namesOf } from "./check-tally";

const names = (checks: Check[]): string => namesOf(checks).join(", ");

/** Whether all of these fail on the default branch too. Once they have, a fix there counts only when it has passed. */
export function failsOnBase(failed: Check[], baseChecks: Check[], hasBefore: boolean): boolean {
  const isRed = (check: Check): boolean => check.status === "failed" || (hasBefore && isUnfinished(check));
  return failed.every(({ name }) => baseChecks.some((check) => check.name === name && isRed(check)));
}

export function waitForBase(input: PlanInput, failed: Check[]): Decision {
  return wait({
    reason: "base",
    summary: `${names(failed)} fails on ${input.snapshot.repository.defaultBranch} too.`,
    patienceMs: input.policy.deadlines.checks * MINUTE,
    until: backOff(input, "base", 10 * MINUTE),
  });
}

/** Null if none is a job that can be run again. */
export function rerunDraft(failed: Check[]): PlanDraft | null {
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
  };
}

export function describeFailure({ id, name, summary, url }: Check, logs: Record<string, string>): string {
  return [name, summary, logs[id] ?? url].filter(Boolean).join("\n\n");
}
