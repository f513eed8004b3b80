import type { Command } from "../../rules/commands/catalog";
import { isAgentName } from "../../words/agent-names";
import { hasName, sameName } from "../../words/text/names";
import { isAdopted, type IssueInput } from "./snapshot";

/** The commands that leave, of our own labels, only `wanted`. `ready` is a person's label until the work lands. */
export function labelCommands(
  { snapshot, policy }: IssueInput,
  wanted: string[],
  ready: "keep" | "remove",
): Command[] {
  if (isAdopted(snapshot)) return [];
  const { number: issue, labels } = snapshot.issue;
  const isOurs = (label: string): boolean =>
    isAgentName(label) ||
    sameName(label, policy.labels.review) ||
    (ready === "remove" && sameName(label, policy.labels.ready));
  return [
    ...wanted
      .filter((label) => !hasName(labels, label))
      .map((label): Command => ({ kind: "github.addLabel", issue, label })),
    ...labels
      .filter((label) => isOurs(label) && !hasName(wanted, label))
      .map((label): Command => ({ kind: "github.removeLabel", issue, label })),
  ];
}
