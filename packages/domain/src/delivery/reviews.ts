import type { PullRequest, Review } from "../words/snapshot/pull";

/** Each writer's latest approval or request for changes. */
export function standingReviews({ reviews }: PullRequest): Review[] {
  const verdicts = reviews.filter(({ state, author }) => state !== "commented" && author.canWrite);
  return [...new Map(verdicts.map((review) => [review.author.login, review])).values()].filter(
    ({ state }) => state !== "dismissed",
  );
}

/** A person with write access whose request for changes stands. */
export function objectorOf(pull: PullRequest): string | null {
  return standingReviews(pull).find(({ state }) => state === "changesRequested")?.author.login ?? null;
}

/** A person with write access who approved this very commit, while nobody asks for changes. */
export function approverOfHead(pull: PullRequest): string | null {
  if (objectorOf(pull)) return null;
  const reviews = standingReviews(pull);
  return reviews.find(({ commit, author }) => commit === pull.headSha && !author.isBot)?.author.login ?? null;
}
