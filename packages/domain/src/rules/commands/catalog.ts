import { produce } from "immer";
import type { Feature } from "../../words/snapshot/capabilities";
import type { Policy } from "../policy/policy";
import type { Risk } from "../risk/risk";
import { compareTrees } from "../verify/compare";
import type { FieldDiff, StateTree } from "../verify/tree";
import * as agent from "./agent";
import * as comments from "./comments";
import type { CommandDefinition } from "./define";
import * as git from "./git";
import * as issueFields from "./issue-fields";
import * as issues from "./issues";
import * as merging from "./merging";
import * as pulls from "./pulls";

const DEFINITIONS = Object.values({
  ...issueFields,
  ...issues,
  ...comments,
  ...pulls,
  ...merging,
  ...git,
  ...agent,
});

type CommandFrom<Definition> =
  Definition extends CommandDefinition<infer Kind, infer Input>
    ? { kind: Kind } & (string extends keyof Input ? unknown : Input)
    : never;

export type Command = CommandFrom<(typeof DEFINITIONS)[number]>;
export type CommandOf<Kind extends Command["kind"]> = Extract<Command, { kind: Kind }>;

export const COMMAND_KINDS: Command["kind"][] = DEFINITIONS.map(({ kind }) => kind);

const BY_KIND = new Map<string, CommandDefinition<string, unknown>>(
  DEFINITIONS.map((one) => [one.kind, one]),
);

function definitionOf({ kind }: { kind: string }): CommandDefinition<string, unknown> {
  const definition = BY_KIND.get(kind);
  if (!definition) throw new Error(`There is no command of kind ${kind}.`);
  return definition;
}

/** Throws unless it fits its kind's schema. */
export function checkCommand(command: { kind: string }): Command {
  definitionOf(command).input.parse(command);
  return command as Command;
}

export function describeCommand(command: Command): string {
  return definitionOf(command).describe(command);
}

export function riskOfCommand(command: Command, policy: Policy): Risk {
  return definitionOf(command).risk(command, policy);
}

export function featureNeededBy(command: Command): Feature | null {
  return definitionOf(command).needs?.(command) ?? null;
}

export function isOptional(command: Command): boolean {
  return definitionOf(command).isOptional ?? false;
}

/** Null if it cannot be undone. */
export function undoOf(command: Command, before: StateTree): Command[] | null {
  return definitionOf(command).undo?.(command, before)?.map(checkCommand) ?? null;
}

/** Folds the commands' mutators over a tree that names the item and predicts nothing. */
export function predict(commands: Command[], before: StateTree): StateTree[] {
  const kind = (["discussion", "train"] as const).find((name) => before[name]) ?? "issue";
  const blank: StateTree = { [kind]: { number: before[kind]?.number } };
  return commands.reduce(
    (outcomes, command) => {
      const mutators = [definitionOf(command).predict(command, before)].flat();
      return outcomes.flatMap((outcome) =>
        mutators.map((mutate) => produce(outcome, (draft) => void mutate(draft))),
      );
    },
    [blank],
  );
}

/** Whether the tree already shows what the command would do, but for diffs that are excused. */
export function isInEffect(
  command: Command,
  tree: StateTree,
  isExcused: (diff: FieldDiff) => boolean = () => false,
): boolean {
  const { pass, bestMatch } = compareTrees(predict([command], tree), tree);
  return pass || (bestMatch.diffs.length > 0 && bestMatch.diffs.every(isExcused));
}

/** What a body will look like depends on text that the edit does not touch, and is not what a person approves. */
export function withoutIncidentals(command: Command): object {
  if (command.kind === "github.editBody") return { ...command, expected: null };
  return "edits" in command ? { ...command, body: null } : command;
}
