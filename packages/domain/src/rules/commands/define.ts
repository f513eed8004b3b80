import type { z } from "zod";
import type { Feature } from "../../words/snapshot/capabilities";
import { hasName } from "../../words/text/names";
import type { Policy } from "../policy/policy";
import type { Risk } from "../risk/risk";
import type { StateTree, TreeNode } from "../verify/tree";

/** Edits an immer draft of one predicted outcome. */
export type Mutator = (tree: StateTree) => void;

export interface CommandDefinition<Kind extends string, Input> {
  kind: Kind;
  input: z.ZodType<Input>;
  describe(input: Input): string;
  risk(input: Input, policy: Policy): Risk;
  /** One mutator for each way that it may end. */
  predict(input: Input, before: StateTree): Mutator | Mutator[];
  /** Absent or null if it cannot be undone. Each command returned is checked against the catalog. */
  undo?(input: Input, before: StateTree): ({ kind: string } & Record<string, unknown>)[] | null;
  /** What the forge must have for it. Without that, an optional command is left out and any other blocks its plan. */
  needs?(input: Input): Feature | null;
  /** If the forge refuses it, the step goes on and the refusal is recorded. */
  isOptional?: true;
}

export function defineCommand<const Kind extends string, Input>(
  definition: CommandDefinition<Kind, Input>,
): CommandDefinition<Kind, Input> {
  return definition;
}

/** The item's own node. */
export function root(tree: StateTree): TreeNode {
  return tree.discussion ?? tree.train ?? (tree.issue ??= {});
}

export function findNode(tree: StateTree, number: number): TreeNode | undefined {
  return tree.issue?.number === number ? tree.issue : tree.subIssues?.find((node) => node.number === number);
}

/** The node of the issue or of one of its sub-issues, added to the outcome if need be. */
export function node(tree: StateTree, number: number): TreeNode {
  const found = findNode(tree, number);
  if (found) return found;
  const added = { number };
  (tree.subIssues ??= []).push(added);
  return added;
}

export function pull(tree: StateTree): NonNullable<TreeNode["pr"]> {
  return (root(tree).pr ??= {});
}

type NameList = "labels" | "assignees" | "markers";

export function expectPresent(target: TreeNode, list: NameList, names: string[]): void {
  (target[list] ??= []).push(...names);
  if (target.absent?.[list])
    target.absent[list] = target.absent[list].filter((name) => !hasName(names, name));
}

export function expectAbsent(target: TreeNode, list: NameList, names: string[]): void {
  ((target.absent ??= {})[list] ??= []).push(...names);
  if (target[list]) target[list] = target[list].filter((name) => !hasName(names, name));
}
