import type { ItemSummary } from "@checkweigh/api";

/** Puts each phase under its parent, if the parent is in the list. Every item appears once. */
export function nestPhases(all: ItemSummary[]): { item: ItemSummary; isNested: boolean }[] {
  const items = [...new Map(all.map((item) => [item.id, item])).values()];
  const parentId = ({ repo, parent }: ItemSummary): string => `issue:${repo}:${parent}`;
  const parents = new Set(items.filter(({ parent }) => parent === null).map(({ id }) => id));
  const phases = items.filter((item) => parents.has(parentId(item))).sort((a, b) => a.number - b.number);
  return items
    .filter((item) => !phases.includes(item))
    .flatMap((item) => [
      { item, isNested: false },
      ...phases
        .filter((phase) => parentId(phase) === item.id)
        .map((phase) => ({ item: phase, isNested: true })),
    ]);
}
