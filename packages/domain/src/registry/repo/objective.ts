import type { Stream } from "../../item/aggregate";
import { refuse } from "../../words/decider";
import { hashOf } from "../../words/hash";
import type { Instant } from "../../words/instant";

/**
 * The filing of one objective's text as an issue. The write is recorded before it is sent, so that of two submissions
 * only one sends it, and so that a write with an unknown result is looked for by its marker.
 */
export type ObjectiveState =
  | { status: "unsent" }
  | { status: "sent"; marker: string; at: Instant }
  | { status: "filed"; marker: string; at: Instant; issue: number };

export type ObjectiveEvent =
  | { type: "objective.sent"; marker: string }
  | { type: "objective.refused"; message: string }
  | { type: "objective.filed"; issue: number };

export type ObjectiveIntent =
  /** `after` is the marker of the last write that the sender knows of. */
  | { type: "send"; marker: string; after: string | null }
  | { type: "recordRefusal"; marker: string; message: string }
  | { type: "recordIssue"; marker: string; issue: number };

export function objectiveId(repo: string, text: string): string {
  return `objective:${repo}:${hashOf(text).slice(0, 16)}`;
}

export function lastMarkerOf(state: ObjectiveState): string | null {
  return state.status === "unsent" ? null : state.marker;
}

export const objectiveStream: Stream<ObjectiveState, ObjectiveIntent, ObjectiveEvent> = {
  initialState: () => ({ status: "unsent" }),

  decide(state, intent) {
    if (intent.type === "send") {
      return intent.after === lastMarkerOf(state)
        ? [{ type: "objective.sent", marker: intent.marker }]
        : refuse("stale", "Another submission of this objective was first.");
    }
    if (state.status !== "sent" || state.marker !== intent.marker) return [];
    return intent.type === "recordIssue"
      ? [{ type: "objective.filed", issue: intent.issue }]
      : [{ type: "objective.refused", message: intent.message }];
  },

  evolve(state, event, { at }) {
    switch (event.type) {
      case "objective.sent":
        return { status: "sent", marker: event.marker, at };
      case "objective.refused":
        return { status: "unsent" };
      case "objective.filed":
        return state.status === "sent" ? { ...state, status: "filed", at, issue: event.issue } : state;
    }
  },

  project: () => ({}),
};
