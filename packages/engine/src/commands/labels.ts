import type { Command, CommandOf, IssueReading, Step } from "@checkweigh/domain";
import { loadInput } from "../log/inputs";
import type { Scope } from "./scope";

type LabelCommand = CommandOf<"github.addLabel" | "github.removeLabel">;

function isLabelCommand(command: Command | undefined): command is LabelCommand {
  return command?.kind === "github.addLabel" || command?.kind === "github.removeLabel";
}

/**
 * The indexes of the step's unfinished commands, grouped by the write that carries them. Neighbours that change the
 * labels of the item's own issue share one. A command that has been tried is on its own, to be looked for first.
 */
export function groupIntoWrites({ plan: { commands }, progress }: Step, ownIssue: number | null): number[][] {
  const mayShare = (index: number): boolean => {
    const command = commands[index];
    return isLabelCommand(command) && command.issue === ownIssue && !progress[index]?.startedAt;
  };
  const writes: number[][] = [];
  for (const index of commands.keys()) {
    if (progress[index]?.endedAt) continue;
    if (mayShare(index) && mayShare(index - 1)) writes.at(-1)?.push(index);
    else writes.push([index]);
  }
  return writes;
}

export async function changeLabels(commands: Command[], { engine, item, step, forge }: Scope): Promise<null> {
  const { issue } = (await loadInput(engine, item, step)).snapshot as IssueReading;
  const labelsOf = (kind: LabelCommand["kind"]): string[] =>
    commands.flatMap((command) => (isLabelCommand(command) && command.kind === kind ? [command.label] : []));
  await forge.changeLabels(
    { number: issue.number, nodeId: issue.nodeId },
    { add: labelsOf("github.addLabel"), remove: labelsOf("github.removeLabel") },
  );
  return null;
}
