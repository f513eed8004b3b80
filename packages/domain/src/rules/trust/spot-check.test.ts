import { expect, it } from "vitest";
import { ruleId } from "../risk/rule-id";
import { spotCheck } from "./spot-check";

function check(fields, lot, merge = "high") {
  const rule = { merge: "low", ...fields };
  return spotCheck(
    { rule: ruleId(rule) },
    { risk: { merge, rules: [{ merge: "low", askOneIn: 2 }, rule] } },
    lot,
  );
}

const LOTS = Array.from({ length: 2000 }, (_, index) => `lot ${index}`);
const drawn = (rule) => LOTS.filter((lot) => check(rule, lot).length > 0);

it("draws about one in N, and keeps those when it asks more often", () => {
  const tenth = drawn({ askOneIn: 10 });
  expect(Math.abs(tenth.length - 200)).toBeLessThan(41);
  expect(drawn({ askOneIn: 3 })).toEqual(expect.arrayContaining(tenth));
  expect(drawn({ askOneIn: 1 })).toEqual(LOTS);
});

it("draws none for a rule that does not say so, or that asks anyway", () => {
  expect(drawn({})).toEqual([]);
  expect(drawn({ merge: "medium", askOneIn: 1 })).toEqual([]);
});

it("is at least High, and as risky as a merge with no rule", () => {
  const riskUnder = (usual) => check({ askOneIn: 1 }, "lot", usual)[0].risk;
  expect(["low", "critical"].map(riskUnder)).toEqual(["high", "critical"]);
});
