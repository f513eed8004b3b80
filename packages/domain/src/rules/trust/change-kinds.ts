import type { MergeRule } from "../policy/policy";
import { AREAS, type Area, type Traits } from "./traits";

/** Null stands for any. `tested` is proven, with no untested line. */
export interface ChangeKind {
  area: Area | null;
  maxLines: number | null;
  proof: "proven" | "tested" | "unproven" | "doubtful" | null;
}

export type RuleKind = ChangeKind & { maxLines: number; proof: "proven" | "tested" | null };

/** The kinds for which a rule may be suggested, wider ones first. The list is fixed, and not fitted to a record. */
export const RULE_KINDS: RuleKind[] = (
  [
    { area: null, proof: null },
    { area: null, proof: "proven" },
    { area: null, proof: "tested" },
    { area: "docs", proof: null },
    { area: "tests", proof: null },
  ] as const
).flatMap((kind) => [200, 20].map((maxLines) => ({ ...kind, maxLines })));

export const CHANGE_KINDS: ChangeKind[] = [
  { area: null, maxLines: null, proof: null },
  ...RULE_KINDS,
  { area: null, maxLines: null, proof: "unproven" },
  { area: null, maxLines: null, proof: "doubtful" },
];

export function isOfKind({ areas, lines, proof }: Traits, kind: ChangeKind): boolean {
  if ((kind.area && !areas.includes(kind.area)) || lines > (kind.maxLines ?? Infinity)) return false;
  switch (kind.proof) {
    case null:
      return true;
    case "tested":
      return proof?.verdict === "proven" && proof.untestedLines === 0;
    case "doubtful":
      return proof?.verdict === "contested" || proof?.verdict === "failed";
    default:
      return proof?.verdict === kind.proof;
  }
}

/** Whether every change of the kind `inner` is also one of `outer`, and the two differ. */
export function isNarrower(inner: RuleKind, outer: RuleKind): boolean {
  const strictness = ({ proof }: RuleKind): number => [null, "proven", "tested"].indexOf(proof);
  return (
    inner !== outer &&
    (outer.area === null || outer.area === inner.area) &&
    inner.maxLines <= outer.maxLines &&
    strictness(inner) >= strictness(outer)
  );
}

export function conditionsOfKind({ area, maxLines, proof }: RuleKind): MergeRule["when"] {
  return {
    ...(area && { onlyPaths: AREAS[area] }),
    maxLines,
    ...(proof && { proven: true }),
    ...(proof === "tested" && { maxUntestedLines: 0 }),
  };
}

const AREA_NAMES = { docs: "Only docs", tests: "Only tests" };
const PROOF_NAMES = {
  proven: "Proven",
  tested: "Proven with no untested line",
  unproven: "Unproven",
  doubtful: "Contested or failed",
};

export function nameOfKind({ area, maxLines, proof }: ChangeKind): string {
  const what = (area && AREA_NAMES[area]) ?? (proof && PROOF_NAMES[proof]) ?? "Any change";
  return maxLines === null ? what : `${what}, up to ${maxLines} lines`;
}
