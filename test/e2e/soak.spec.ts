import { expect } from "@playwright/test";
import { runSoak } from "../soak/run";
import { test } from "./stack";

/** One of each kind in the soak's mix. */
const ISSUES = 17;

test("a small soak keeps the five laws through every blow but a full disk", async () => {
  test.setTimeout(1_800_000);
  const { counts, findings, troubles } = await runSoak({
    issues: ISSUES,
    seed: 1,
    outageMs: 12_000,
    disk: undefined,
  });

  expect(troubles).toEqual([]);
  expect(findings.filter(({ breaches }) => breaches.length > 0)).toEqual([]);
  expect(counts).toMatchObject({
    "ended: merged": ISSUES - 1,
    "ended: abandoned": 1,
    "the worker is killed": 1,
    "the forge is down": 1,
    "the machine sleeps": 1,
  });
});
