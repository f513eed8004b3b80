import type { PlanDraft } from "../item/plan/build";
import { record, stuck, wait, type Waiting } from "../item/plan/plan";
import { backOff } from "../item/plan/waits";
import type { Command } from "../rules/commands/catalog";
import type { Feedback } from "../rules/prompts/feedback";
import { hashOf } from "../words/hash";
import { elapsed, MINUTE } from "../words/instant";
import { isUnfinished, type Check } from "../words/snapshot/repository";
import { clip } from "../words/text/neutralise";
import { repair, type Candidate, type Move } from "./candidate";
import { namesOf, type Tally } from "./check-tally";
import type { DeliveryTerms } from "./state";
import { updateDraft } from "./update";

const names = (checks: Check[]): string => namesOf(checks).join(", ");

/**
 * Neither a flake, a cancelled job nor a broken base is the fault of the code, so those are ruled out before a repair.
 * Null if nothing is red, or if nothing more can be done and only a person can let the merge go on.
 */
export function answerRedChecks(candidate: Candidate, { reported }: Tally): Move | null {
  const { pull, base, comparison, delivery, snapshot, excusedChecks } = candidate;
  const { rerunHead, wasBaseRed } = delivery.checks;
  const failed = reported.failed.filter(
    ({ name }) => !excusedChecks.includes(name) || isRequired(candidate, name),
  );
  const isBaseRed = failed.length > 0 && !candidate.mendsBase && failsOnBase(failed, base.checks, wasBaseRed);
  const isBaseMended = failed.length > 0 && wasBaseRed && !isBaseRed;
  // A job that is run again tests the same commits, so it would never see the base's fix.
  if (isBaseMended && candidate.takesCommits && comparison.behind > 0)
    return { kind: "step", draft: updateDraft(candidate) };
  const rerun =
    snapshot.repository.capabilities.rerun && rerunDraft([...failed, ...reported.cancelled], pull.headSha);
  if (rerun && (rerunHead !== pull.headSha || isBaseMended)) return { kind: "step", draft: rerun };
  if (failed.length === 0) return null;
  if (isBaseRed) return wasBaseRed ? awaitBase(candidate, failed) : record({ type: "checks.baseRed" });

  if (!failed.every((check) => wasTried(candidate, check))) return askForRepair(candidate, failed);
  const required = failed.filter(({ name }) => isRequired(candidate, name));
  if (required.length === 0) return null;
  const summary = `An agent has tried, and a required check still fails: ${names(required)}. It may not be about the code.`;
  return stuck("limit", [summary, ...required.map((check) => clip(check.summary, 300))].join(" ").trim());
}

function isRequired({ base }: Candidate, name: string): boolean {
  return base.rules.requiredChecks.includes(name);
}

export function feedbackOn(failed: Check[], logs: Record<string, string>): Feedback[] {
  return failed.map((check) => ({
    kind: "checks",
    about: "a failed check",
    text: describeFailure(check, logs),
    ...(check.actions && { log: { check: check.name, job: check.actions.jobId } }),
  }));
}

function askForRepair({ pull, snapshot, takesCommits }: Candidate, failed: Check[]): Move {
  const feedback = feedbackOn(failed, snapshot.logs);
  const tried = { head: pull.headSha, failures: failed.map(identityOfFailure) };
  return takesCommits ? repair(feedback, { type: "checks.tried", tried }) : repair(feedback);
}

/** Another run would learn nothing new: the last one changed no code, or the check has no log and says the same again. */
function wasTried({ pull, delivery }: Candidate, check: Check): boolean {
  const { tried } = delivery.checks;
  if (!tried?.failures.includes(identityOfFailure(check))) return false;
  return tried.head === pull.headSha || check.actions === null;
}

function identityOfFailure({ name, summary }: Check): string {
  return hashOf([name, summary]).slice(0, 16);
}

/** Whether all of these fail on the base too. Once they have, a fix there counts only when it has passed. */
function failsOnBase(failed: Check[], baseChecks: Check[], hasBefore: boolean): boolean {
  const isRed = (check: Check): boolean => check.status === "failed" || (hasBefore && isUnfinished(check));
  return failed.every(({ name }) => baseChecks.some((check) => check.name === name && isRed(check)));
}

/** Where the rules name the checks that matter, any other that is red on the base too is not waited for. */
function awaitBase(input: Candidate, failed: Check[]): Waiting | null {
  const { base, policy, since, now } = input;
  const patienceMs = policy.deadlines.checks * MINUTE;
  const isOptional = failed.every(({ name }) => !isRequired(input, name));
  if (isOptional && (base.rules.requiredChecks.length > 0 || elapsed(since, now) >= patienceMs)) return null;
  const summary = `${names(failed)} fails on ${base.name} too.`;
  return wait({ reason: "base", summary, patienceMs, until: backOff(input, "base", 10 * MINUTE) });
}

/** Null if none is a job that can be run again. */
function rerunDraft(failed: Check[], head: string): PlanDraft<DeliveryTerms> | null {
  const commands = rerunsOf(failed);
  if (commands.length === 0) return null;
  return {
    transition: "rerunChecks",
    summary: `Run ${names(failed)} again, in case of a flake`,
    commands,
    facts: [{ type: "checks.rerun", head }],
  };
}

export function rerunsOf(failed: Check[]): Command[] {
  return [...new Set(failed.flatMap(({ actions }) => actions?.runId ?? []))].map((runId) => {
    const jobs = failed.filter(({ actions }) => actions?.runId === runId);
    return { kind: "github.rerunChecks", runId, checkIds: jobs.map(({ id }) => id), names: namesOf(jobs) };
  });
}

function describeFailure({ id, name, summary, url }: Check, logs: Record<string, string>): string {
  return [name, summary, logs[id] ?? url].filter(Boolean).join("\n\n");
}
