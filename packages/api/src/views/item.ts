import { hasRole, ISSUE_STAGES, type ItemRow, type Role, type Verb } from "@checkweigh/domain";
import type { Settings } from "@checkweigh/engine";

export interface ItemSummary extends Omit<ItemRow, "proposal"> {
  hasProposal: boolean;
  pullUrl: string | null;
}

export interface TrackStage {
  stage: string;
  place: "passed" | "current" | "ahead";
}

export function itemSummary({ proposal, ...item }: ItemRow): ItemSummary {
  return {
    ...item,
    hasProposal: proposal !== null,
    pullUrl: item.pull && item.url ? item.url.replace(/\/issues\/\d+$/, `/pull/${item.pull}`) : null,
  };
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
    stage,
    place: index === current ? "current" : index < current ? "passed" : "ahead",
  }));
}

/** What a person may ask of the item itself, apart from its inbox entries. */
export function itemVerbs({ outcome, isHeld, waitReason }: ItemRow, role: Role): Verb[] {
  if (outcome || isHeld || !hasRole(role, "operator")) return [];
  if (waitReason === "parked") return ["retry", "abandon"];
  return waitReason === "rejected" || waitReason === "refused"
    ? ["retry", "stop", "abandon"]
    : ["stop", "abandon"];
}

export function workflowUrl(
  id: string,
  settings: Pick<Settings, "TEMPORAL_UI_URL" | "TEMPORAL_NAMESPACE">,
): string | null {
  const base = settings.TEMPORAL_UI_URL?.replace(/\/+$/, "");
  if (!base) return null;
  return `${base}/namespaces/${encodeURIComponent(settings.TEMPORAL_NAMESPACE)}/workflows/${encodeURIComponent(id)}`;
}
