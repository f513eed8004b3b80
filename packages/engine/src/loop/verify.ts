import { elapsed, judge, kindOf, plus } from "@checkweigh/domain";
import { lagOf, type Engine } from "../engine";
import { sendToItem } from "../log/send";
import { observerOf, policyOf } from "../observe/observe";
import { guard } from "./guard";
import { PLAN, resume, waitUntil, type Next } from "./next";
import type { Readings } from "./readings";

const FIRST_RETRY_MS = 200;

/** Reads GitHub afresh and compares. Only a successful read gives a verdict. */
export function verifyStep(engine: Engine, item: string, stepId: string, readings: Readings): Promise<Next> {
  return guard(engine, item, async ({ state }) => {
    const { step } = state;
    if (step?.id !== stepId || step.status !== "verifying") return resume(state) ?? PLAN;

    const kind = kindOf(state.key);
    const now = engine.clock.now();
    const reading = await observerOf(state.key).read(engine, state);
    const policy = policyOf(reading.repository);
    const verdict = judge(step, kind.tree(reading, state, policy), policy, (diff) =>
      kind.isPersonsDoing(diff, step, reading),
    );

    const age = elapsed(step.executedAt ?? now, now);
    const lagLeft = lagOf(engine) - age;
    const wasRefused = step.progress.some(({ refusal }) => refusal);
    if (lagLeft > 0 && (verdict.status === "diverged" || (verdict.status === "unverified" && !wasRefused))) {
      return waitUntil(
        now,
        "GitHub may be lagging",
        plus(now, Math.min(Math.max(age, FIRST_RETRY_MS), lagLeft)),
      );
    }
    await sendToItem(engine, item, {
      type: "judge",
      step: stepId,
      verdict,
      updatedAt: kind.mark(reading).updatedAt,
    });
    readings.keep(item, reading, now);
    return PLAN;
  });
}
