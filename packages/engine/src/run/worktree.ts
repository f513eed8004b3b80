import type { ItemKey } from "@checkweigh/domain";

/**
 * A run's folders: the agent's, the clone that is tested, and one for trying set-up on the base. Runs of one step
 * work side by side, so each past the first has folders of its own.
 */
export function folderNames(
  { kind, number }: Pick<ItemKey, "kind" | "number">,
  index: number,
): Record<"agent" | "tests" | "base", string> {
  const agent = `${kind}-${number}${index > 0 ? `-${index}` : ""}`;
  return { agent, tests: `${agent}-tests`, base: `${agent}-base` };
}

/** The folder that a proof is given, and the one that it makes beside it. */
export function proofFolders({ kind, number }: Pick<ItemKey, "kind" | "number">): [string, string] {
  return [`${kind}-${number}-proof`, `${kind}-${number}-proof-fresh`];
}
