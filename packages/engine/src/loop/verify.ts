import {
  elapsed,
  gitHubWait,
  isAfter,
  judge,
  kindOf,
  plus,
  wasShownLate,
  type Instant,
  type Snapshot,
  type Verdict,
  type WeighedDiff,
} from "@checkweigh/domain";
import { overwritingCommand } from "../commands/edit-body";
import { lagOf, type Engine } from "../engine";
import { sendToItem } from "../log/send";
import { observerOf, policyOf } from "../observe/observe";
import { guard, waitOn } from "./guard";
import { PLAN, resume, waitUntil, type Next } from "./next";

/** A reading of the forge, and when it began. */
export interface TimedReading {
  snapshot: Snapshot;
  at: Instant;
}

const FIRST_RETRY_MS = 200;
/** A step that has been reopened this often, and still hides someone's edit, is held. */
const MAX_REOPENINGS = 20;
const EDIT_LOST: WeighedDiff = {
  path: "issue.body",
  comparison: "superset",
  expected: "the edit that ours overwrote",
  actual: "without it",
  weight: "critical",
};

/** Reads GitHub afresh and compares. Only a successful read gives a verdict. */
export function verifyStep(
  engine: Engine,
  item: string,
  stepId: string,
  onJudged?: (reading: TimedReading) => void,
): Promise<Next> {
  return guard(engine, item, async ({ state }) => {
    const { step } = state;
    if (step?.id !== stepId || step.status !== "verifying") return resume(state) ?? PLAN;

    const kind = kindOf(state.key);
    const now = engine.clock.now();
    const reading = await observerOf(state.key).read(engine, state);
    const { updatedAt } = kind.mark(reading);
    // From before a comment was posted, say, it would show a dropped deletion of that comment as done.
    if (isAfter(step.input.mark.updatedAt, updatedAt)) {
      const summary = "The forge is showing an older state than the step was planned from.";
      return waitOn(engine, item, gitHubWait({ state, now }, summary), step.id);
    }
    const policy = policyOf(reading.repository);
    const actual = kind.tree(reading, state, policy);
    const compared = judge(
      step,
      actual,
      policy,
      (diff) => kind.isPersonsDoing(diff, step, reading),
      state.waived,
    );
    const wasLate = compared.status !== "diverged" && wasShownLate(kind, step, reading, actual);
    const judged: Verdict = wasLate ? { ...compared, wasLate } : compared;

    const overwriting = overwritingCommand(step, reading);
    const verdict: Verdict =
      overwriting === null
        ? judged
        : { ...compared, status: "diverged", diffs: [...compared.diffs, EDIT_LOST] };

    const age = elapsed(step.executedAt ?? now, now);
    const lagLeft = lagOf(engine) - age;
    const wasRefused = step.progress.some(({ refusal }) => refusal);
    // An edit is put back at once. If it still seems lost after that, the reading may be from before.
    const isRestoreDue = overwriting !== null && !step.reopenings;
    // Once an edit has been put back, an older body holds our changes too, so a reading that lags would pass.
    const mayLag =
      verdict.status === "diverged" || (verdict.status === "unverified" && !wasRefused) || step.reopenings;
    if (lagLeft > 0 && mayLag && !isRestoreDue) {
      return waitUntil(
        now,
        "The forge may be lagging",
        plus(now, Math.min(Math.max(age, FIRST_RETRY_MS), lagLeft)),
      );
    }
    if (overwriting !== null && (step.reopenings ?? 0) < MAX_REOPENINGS) {
      const reopened = await sendToItem(engine, item, { type: "reopen", step: stepId, index: overwriting });
      return resume(reopened.state) ?? PLAN;
    }
    const { refusal } = await sendToItem(engine, item, {
      type: "judge",
      step: stepId,
      verdict,
      updatedAt,
    });
    if (!refusal) onJudged?.({ snapshot: reading, at: now });
    return PLAN;
  });
}
