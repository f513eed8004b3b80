import { END_STANDINGS, hasRole, ISSUE_STAGES, type ItemRow, type Role, type Verb } from "@checkweigh/domain";

export interface ItemSummary extends Omit<ItemRow, "proposal"> {
  hasProposal: boolean;
}

export interface TrackStage {
  stage: string;
  place: "passed" | "current" | "ahead";
}

export function itemSummary({ proposal, ...item }: ItemRow): ItemSummary {
  return { ...item, hasProposal: proposal !== null };
}

/** The stages on this issue's own path. Empty for a discussion or a train, which have no path. */
export function stageTrack(item: ItemRow, hasPhases: boolean): TrackStage[] {
  if (item.kind !== "issue") return [];
  const isClosed = item.stage === "closed";
  const isParent = hasPhases || item.stage === "phases";
  const isBuilt = !isParent && !isClosed;
  const taken: Record<string, boolean> = {
    triage: item.parent === null,
    proposing: (item.proposal?.status ?? "none") !== "none",
    phases: isParent,
    ready: isBuilt || item.branch !== null,
    assigned: isBuilt || item.branch !== null,
    working: isBuilt || item.pull !== null,
    landed: isBuilt,
    merged: isBuilt,
    closed: isParent && item.stage !== "merged",
  };
  const path = ISSUE_STAGES.filter((stage) => stage === item.stage || taken[stage]);
  const current = path.findIndex((stage) => stage === item.stage);
  return path.map((stage, index) => ({
    stage: index === current ? currentLabel(item) : stage === "closed" ? "completed" : stage,
    place: index === current ? "current" : index < current ? "passed" : "ahead",
  }));
}

/** The stage `closed` stands for every ending but a merge, and most of them leave the issue open. */
function currentLabel({ stage, standing }: ItemRow): string {
  if (stage === "closed" || stage === standing) return standing;
  return `${stage} (${standing === "notStarted" ? "not started" : standing})`;
}

/** What a person may ask of the item itself, apart from its inbox entries. */
export function itemVerbs({ standing, isHeld, waitReason }: ItemRow, role: Role): Verb[] {
  const isActive = standing !== "notStarted" && !END_STANDINGS.includes(standing);
  if (!isActive || isHeld || !hasRole(role, "operator")) return [];
  if (standing === "stopped" || waitReason === "parked") return ["retry", "abandon"];
  return waitReason === "rejected" || waitReason === "refused"
    ? ["retry", "stop", "abandon"]
    : ["stop", "abandon"];
}
