import type { PullRequest, Review } from "@checkweigh/domain";
import { z } from "zod";
import { Time, User } from "../http/shapes";
import { idOf } from "../ids";
import type { Look } from "./source";
import type { Event } from "./timeline";

/** Requests for a review, and reviews that were only begun, are rows of the same list. */
export const ReviewData = z.object({
  id: z.number(),
  user: User.nullish(),
  team: z.object({ name: z.string() }).nullish(),
  state: z.string(),
  body: z.string(),
  commit_id: z.string(),
  official: z.boolean(),
  dismissed: z.boolean(),
  comments_count: z.number(),
  submitted_at: Time,
});
export type ReviewData = z.infer<typeof ReviewData>;

const STATES: Record<string, Review["state"]> = {
  APPROVED: "approved",
  REQUEST_CHANGES: "changesRequested",
  COMMENT: "commented",
};

export const isSubmitted = ({ state }: ReviewData): boolean => state in STATES;
const isVerdict = ({ state }: ReviewData): boolean => state === "APPROVED" || state === "REQUEST_CHANGES";

/** In the order of submission. `submitted_at` is when a review was begun, and its event tells when it was sent. */
export function inOrder(rows: ReviewData[], events: Event[]): ReviewData[] {
  const sent = new Map(
    events.filter(({ type }) => type === "review").map((event) => [event.review_id, event]),
  );
  return rows
    .map((row) => ({ ...row, submitted_at: sent.get(row.id)?.created_at ?? row.submitted_at }))
    .sort((a, b) => a.submitted_at.localeCompare(b.submitted_at) || a.id - b.id);
}

export function toReviews({ people }: Look, rows: ReviewData[]): Review[] {
  return rows.flatMap((row, index) => {
    const state = STATES[row.state];
    if (!state) return [];
    // Gitea also calls a review dismissed once its author gives another verdict.
    const isReplaced = rows
      .slice(index + 1)
      .some((later) => isVerdict(later) && later.user?.id === row.user?.id);
    return {
      id: idOf("review", row.id),
      author: people.of(row.user),
      state: row.dismissed && isVerdict(row) && !isReplaced ? "dismissed" : state,
      body: row.body,
      commit: row.commit_id || null,
      at: row.submitted_at,
    };
  });
}

/** The pull request's own list of requested reviewers also holds those who have reviewed. */
export function toRequests({ repo, people }: Look, rows: ReviewData[]): PullRequest["requestedReviewers"] {
  const names = new Set<string>();
  for (const row of rows) {
    const name = row.team ? `${repo.owner.login}/${row.team.name}` : people.of(row.user).login;
    if (row.state === "REQUEST_REVIEW") names.add(name);
    else if (isSubmitted(row)) names.delete(name);
  }
  return [...names].map((name) => ({ name, asCodeOwner: false }));
}

/** Gitea gives no decision, but marks the reviews that count towards a branch's rule as official. */
export function decisionOf(rows: ReviewData[], requiredApprovals: number): PullRequest["reviewDecision"] {
  if (requiredApprovals === 0) return null;
  const counted = rows.filter(({ official, dismissed }) => official && !dismissed);
  if (counted.some(({ state }) => state === "REQUEST_CHANGES")) return "changesRequested";
  return counted.filter(({ state }) => state === "APPROVED").length >= requiredApprovals
    ? "approved"
    : "required";
}
