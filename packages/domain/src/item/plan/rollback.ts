import { describeCommand, isInEffect } from "../../rules/commands/catalog";
import type { FieldDiff, StateTree } from "../../rules/verify/tree";
import { fieldOf } from "../../rules/verify/verdict";
import type { Step } from "../step";
import type { Plan } from "./plan";

/** What a rollback of a diverged step would take back, and what it could not. A write that never happened is in neither. */
export function rollbackOf({ plan, progress, verdict }: Step, tree: StateTree): Plan["undo"] {
  const amiss = (verdict?.diffs ?? []).flatMap(({ path, weight }) =>
    weight === "person" ? [] : fieldOf(path),
  );
  const isExcused = ({ path }: FieldDiff): boolean => !amiss.includes(fieldOf(path));
  const happened = plan.commands
    .filter((command, index) => !progress[index]?.refusal && isInEffect(command, tree, isExcused))
    .map(describeCommand);
  return {
    commands: plan.undo.commands.filter((command) => !isInEffect(command, tree)),
    lasting: plan.undo.lasting.filter((text) => happened.includes(text)),
  };
}
