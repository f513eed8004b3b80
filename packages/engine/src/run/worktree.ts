import type { ItemKey } from "@checkweigh/domain";

/** Runs of one step work side by side, so each past the first has a folder of its own. */
export function worktreeName({ kind, number }: Pick<ItemKey, "kind" | "number">, index = 0): string {
  return `${kind}-${number}${index > 0 ? `-${index}` : ""}`;
}
