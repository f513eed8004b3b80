import type { Item, Status } from "../server/replies";
import { fit, table } from "./text";

/** A train or a revert has no issue. Commands know it by its pull request's number. */
export function nameOf(item: { repo: string | null; issue: number | null; pull?: number | null }): string {
  const number = item.issue ?? item.pull;
  return `${item.repo ?? ""}${number ? `#${number}` : ""}`;
}

/** `calledOff` reads "called off". */
function standingOf({ standing, state }: Pick<Item, "standing" | "state">): string {
  return (standing ?? state).replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

export function agentTable(agents: Status["agents"]): string[] {
  return table([
    ["AGENT", "STATE", "ITEM"],
    ...agents.map((agent) => [agent.id, standingOf(agent), nameOf(agent)]),
  ]);
}

export function itemTable(items: Item[]): string[] {
  const rows = items.map((item) => [
    nameOf(item),
    standingOf(item),
    fit(item.title, 40),
    fit(item.waitingFor ?? item.activity ?? "", 200),
  ]);
  return table([["ITEM", "STATE", "TITLE", "NOW"], ...rows]);
}

export function pauses({ repos }: Status): string[] {
  return repos.flatMap(({ name, pausedBecause }) =>
    pausedBecause ? [`${name} is paused. ${pausedBecause}`] : [],
  );
}

export function unfinishedFirst(items: Item[]): Item[] {
  return items.toSorted((a, b) => Number(a.outcome !== null) - Number(b.outcome !== null));
}
