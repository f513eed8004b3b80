import { parkingOf } from "../../item/life";
import type { Finding } from "../../rules/risk/risk";
import type { ProjectStatus } from "../../rules/verify/tree";
import type { IssueStage } from "./terms";
import type { IssueState } from "./work";

/** Where a start can find an issue, going by what is on GitHub already. */
const ENTRY: IssueStage[] = ["triage", "proposing", "ready", "assigned", "working", "landed"];

/** Every legal move. Besides these, a person can close or merge at any stage. */
export const STAGE_MOVES: Record<IssueStage, IssueStage[]> = {
  backlog: ENTRY,
  triage: ["proposing", "phases", "ready"],
  proposing: ["phases", "ready"],
  phases: [],
  ready: ["assigned"],
  assigned: ["working", "ready"],
  working: ["landed", "ready"],
  landed: ["bundled", "ready"],
  bundled: ["landed", "ready"],
  merged: ENTRY,
  closed: ENTRY,
};

export function checkMove(from: IssueStage, to: IssueStage): Finding | null {
  if (from === to || to === "merged" || to === "closed" || STAGE_MOVES[from].includes(to)) return null;
  return {
    code: "invalidTransition",
    risk: "critical",
    fatal: true,
    message: `An issue cannot go from ${from} to ${to}.`,
  };
}

const STATUS: Record<IssueStage, ProjectStatus> = {
  backlog: "Backlog",
  triage: "Ready",
  proposing: "Ready",
  ready: "Ready",
  phases: "In progress",
  assigned: "In progress",
  working: "In progress",
  landed: "In review",
  bundled: "In review",
  merged: "Done",
  closed: "Done",
};

export function statusOfStage(stage: IssueStage): ProjectStatus {
  return STATUS[stage];
}

/** The status that an issue has when no project is configured. */
export function derivedStatus(state: IssueState): ProjectStatus {
  if (state.hold) return "Error";
  return parkingOf(state) || state.wait?.ask ? "Blocked" : STATUS[state.stage];
}
