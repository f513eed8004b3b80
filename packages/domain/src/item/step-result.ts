import type { RunRecord } from "../rules/runs/report";
import type { Step, StepStatus } from "./step";

/** A failed run is one of a step's predicted outcomes, so `verified` alone does not say that all went well. */
const AFTER_BAD_RUN = ["runFailed", "runStopped", "testsFailed"] as const;

/** A step's status, but with `verified` kept for one that needed no mending and whose runs ended well. */
export type StepResult = StepStatus | "mended" | (typeof AFTER_BAD_RUN)[number];

/** The database's `share_of` counts the same results. */
export const AS_PREDICTED: StepResult[] = ["verified", "overtaken", ...AFTER_BAD_RUN];
export const JUDGED: StepResult[] = [...AS_PREDICTED, "mended", "unverified", "diverged"];

export function resultOfStep({ id, status, heldOver, verdict }: Step, runs: RunRecord[]): StepResult {
  if (status !== "verified" && status !== "overtaken") return status;
  if (heldOver && !verdict?.wasLate) return "mended";
  const reports = runs.flatMap(({ step, report }) => (step === id && report ? [report] : []));
  const failed = reports.filter(({ outcome }) => outcome === "failed");
  if (failed.length > 0)
    return failed.every(({ failure }) => failure?.cause === "cancelled") ? "runStopped" : "runFailed";
  return reports.some(({ tests }) => tests.some(({ passed }) => !passed)) ? "testsFailed" : status;
}
