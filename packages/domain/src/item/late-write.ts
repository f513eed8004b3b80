import type { FieldDiff, StateTree } from "../rules/verify/tree";
import type { ItemKind } from "./kind";
import type { Snapshot } from "./plan/input";
import type { Step } from "./step";

/**
 * For a held step that is right when verified again: whether the forge was only slow to show the step's own writes.
 * Without evidence for each field that held it, someone may have mended a write that was really dropped.
 */
export function wasShownLate(kind: ItemKind, step: Step, snapshot: Snapshot, actual: StateTree): boolean {
  const held = (step.verdict?.diffs ?? []).filter(({ weight }) => weight === "critical");
  return (
    held.length > 0 &&
    held.every((diff) => isOurs(diff, step, actual) || (kind.showsOwnWrite?.(diff, step, snapshot) ?? false))
  );
}

function isOurs({ path, comparison }: FieldDiff, { progress }: Step, actual: StateTree): boolean {
  if (comparison === "absent") return false;
  // The tree lists only our own comments and reactions.
  if (/^\w+\.(markers|reactions)$/.test(path)) return true;
  const sha = (actual.issue ?? actual.train)?.head?.sha;
  return /^\w+\.(head|hasBranch)\b/.test(path) && progress.some(({ made }) => made !== null && made === sha);
}
