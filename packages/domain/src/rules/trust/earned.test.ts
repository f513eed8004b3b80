import fc from "fast-check";
import { expect, it } from "vitest";
import { parsePolicy } from "../policy/parse";
import { mergeRisk } from "../risk/grade";
import { isOfKind, nameOfKind, RULE_KINDS } from "./change-kinds";
import { earnedKinds, FEWEST_APPROVALS, ruleFor, yamlOfRule } from "./earned";
import { recordsOf } from "./tally";
import { traitsOf } from "./traits";

const SMALL_DOCS = { areas: ["docs"], lines: 5, proof: null };
const PROVEN = { areas: [], lines: 90, proof: { verdict: "proven", untestedLines: 2 } };
const offers = (count, fate, traits = SMALL_DOCS) => Array.from({ length: count }, () => ({ fate, traits }));
const earned = (...groups) => earnedKinds(groups.flat()).map(nameOfKind);

it("earns a rule with 51 approvals, or 71 and a failure", () => {
  expect(FEWEST_APPROVALS).toBe(51);
  expect(earned(offers(50, "approved"))).toEqual([]);
  expect(earned(offers(51, "approved"))).toEqual(["Only docs, up to 20 lines"]);
  for (const failure of ["sentBack", "reverted", "unseenReverted"]) {
    expect(earned(offers(70, "approved"), offers(1, failure))).toEqual([]);
    expect(earned(offers(71, "approved"), offers(1, failure))).toHaveLength(1);
  }
});

it("takes merges that nobody saw for no evidence", () => {
  expect(earned(offers(5000, "unseen"))).toEqual([]);
  expect(recordsOf(offers(5000, "unseen"))[0]).toMatchObject({ approved: 0, unseen: 5000, bound: null });
});

it("earns no wider rule from a narrower kind's record, nor one that takes in a bad record", () => {
  expect(earned(offers(900, "approved"), offers(3, "approved", PROVEN))).toEqual([
    "Only docs, up to 20 lines",
  ]);
  expect(earned(offers(60, "approved", PROVEN))).toEqual(["Proven, up to 200 lines"]);
  expect(earned(offers(60, "approved", PROVEN), offers(9, "sentBack", { ...PROVEN, lines: 3 }))).toEqual([]);
});

it("suggests YAML that matches exactly the changes that were counted", () => {
  const path = fc.constantFrom(
    "docs/a.txt",
    "a/B.md",
    "a.MD",
    "test/a.js",
    "a.spec.ts",
    "test/a.md",
    "src/a.js",
  );
  const size = fc.constantFrom(0, 1, 10, 20, 100, 200);
  const file = fc.record({
    path,
    previousPath: fc.option(path, { freq: 2 }),
    additions: size,
    deletions: size,
  });
  const few = fc.nat(1);
  const verdict = fc.constantFrom("proven", "unproven", "contested", "failed");
  const findings = fc.constantFrom([], [], [{ code: "testChanged" }]);
  const proofs = fc.option(fc.record({ verdict, findings, untestedLines: few, unreachedLines: few }));
  const policies = RULE_KINDS.map((kind) => parsePolicy(yamlOfRule(ruleFor(kind))).policy);
  const matched = new Set();
  fc.assert(
    fc.property(fc.array(file, { maxLength: 2 }), proofs, (files, proof) => {
      const diff = { digest: "d", files };
      for (const [index, kind] of RULE_KINDS.entries()) {
        const { risk } = mergeRisk(diff, policies[index], { approvedOnGitHub: false, proof });
        expect(risk === "low").toBe(isOfKind(traitsOf(diff, proof), kind));
        if (risk === "low") matched.add(kind);
      }
    }),
    { seed: 17, numRuns: 400 },
  );
  expect(matched.size).toBe(RULE_KINDS.length);
});
