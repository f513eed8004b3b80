import type { PullRequest, Review } from "../words/snapshot/pull";

/** Each writer's latest approval or request for changes. */
export function standingReviews({ reviews }: PullRequest): Review[] {
  const verdicts = reviews.filter(({ state, author }) => state !== "commented" && author.canWrite);
  return [...new Map(verdicts.map((review) => [review.author.login, review])).values()].filter(
    ({ state }) => state !== "dismissed",
  );
}

/** A person with write access who approved this very commit, while nobody asks for changes. */
export function approverOfHead(pull: PullRequest): string | null {
  const reviews = standingReviews(pull);
  if (reviews.some(({ state }) => state === "changesRequested")) return null;
  return reviews.find(({ commit, author }) => commit === pull.headSha && !author.isBot)?.author.login ?? null;
}
