import { withoutMarker, type Check, type PullRequest, type Review } from "@checkweigh/domain";

export interface PullView {
  /** Null if the credential may not read them. */
  checks: Pick<Check, "name" | "status" | "url">[] | null;
  /** Each reviewer's standing verdict, then those who are asked and have given none. */
  reviews: {
    by: string;
    state: Review["state"] | "requested";
    isOfEarlierCommit: boolean;
    canWrite: boolean;
  }[];
  /** Those that are not resolved, each with its latest comment. */
  openThreads: { path: string; line: number | null; by: string; text: string }[];
}

const WORST_FIRST: Check["status"][] = [
  "failed",
  "cancelled",
  "pending",
  "queued",
  "passed",
  "neutral",
  "skipped",
];

export function pullView({ checks, reviews, requestedReviewers, threads, headSha }: PullRequest): PullView {
  const standing = new Map<string, Review>();
  for (const review of reviews) {
    // A later comment leaves a verdict standing.
    if (review.state !== "commented" || !standing.has(review.author.login))
      standing.set(review.author.login, review);
  }
  const given = Array.from(standing.values(), ({ author, state, commit }) => ({
    by: author.login,
    state,
    isOfEarlierCommit: commit !== headSha,
    canWrite: author.canWrite,
  }));
  const asked = requestedReviewers
    .filter(({ name }) => !standing.has(name))
    .map(({ name }) => ({ by: name, state: "requested" as const, isOfEarlierCommit: false, canWrite: true }));
  return {
    checks:
      checks
        ?.map(({ name, status, url }) => ({
          name,
          status,
          url: /^https?:\/\//i.test(url ?? "") ? url : null,
        }))
        .sort((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status)) ?? null,
    reviews: [...given, ...asked],
    openThreads: threads.flatMap(({ isResolved, path, line, comments }) => {
      const last = comments.at(-1);
      if (isResolved || !last) return [];
      return { path, line, by: last.author.login, text: withoutMarker(last.body) };
    }),
  };
}
