import type { ReviewThread } from "@checkweigh/domain";
import { z } from "zod";
import type { RepoApi } from "../http/repo-api";
import { listOf } from "../http/reply";
import { CommentData, User } from "../http/shapes";
import { idOf } from "../ids";
import { splitThread } from "../links";
import { withReactions } from "./comments";
import { isSubmitted, type ReviewData } from "./reviews";
import type { Look } from "./source";

const Remark = CommentData.extend({
  pull_request_review_id: z.number(),
  path: z.string(),
  /** A line of the new file, or 0 if `original_position` gives one of the old. */
  position: z.number(),
  original_position: z.number(),
  diff_hunk: z.string(),
  resolver: User.nullish(),
});
type Remark = z.infer<typeof Remark>;

/** Null if the review is gone. */
export function listRemarks(api: RepoApi, pull: number, review: number): Promise<Remark[] | null> {
  return api.find(`/pulls/${pull}/reviews/${review}/comments`, listOf(Remark));
}

/**
 * A thread is one review's comments on one line: a person's reply joins the review that it answers. A later review's
 * comment on that line is a thread of its own, so that it cannot pass for resolved with the earlier one.
 */
export async function readThreads(look: Look, pull: number, reviews: ReviewData[]): Promise<ReviewThread[]> {
  const lists = await Promise.all(
    reviews
      .filter((review) => isSubmitted(review) && review.comments_count > 0)
      .map(async ({ id }) => (await listRemarks(look.api, pull, id)) ?? []),
  );
  const threads = new Map<string, [Remark, ...Remark[]]>();
  const threadAt = new Map<string, string>();
  for (const remark of lists.flat().sort((a, b) => a.id - b.id)) {
    const { id, pull_request_review_id: review, path, position, original_position } = remark;
    const { body, thread: answered } = splitThread(remark.body, look.people.isViewer(remark.user));
    const place = [review, position, original_position, path].join();
    const thread =
      (answered && threads.has(answered) ? answered : threadAt.get(place)) ??
      idOf("thread", pull, review, id);
    threadAt.set(place, thread);
    threads.set(thread, [...(threads.get(thread) ?? []), { ...remark, body }] as [Remark, ...Remark[]]);
  }
  return Promise.all(
    [...threads].map(async ([id, remarks]) => {
      const [{ path, position, diff_hunk, resolver }] = remarks;
      // A push that outdates a comment moves its `updated_at` too, so that is no sign of an edit.
      const unedited = remarks.map((remark) => ({ ...remark, updated_at: remark.created_at }));
      const comments = await withReactions(look, unedited);
      return { id, path, line: position || null, hunk: diff_hunk, isResolved: Boolean(resolver), comments };
    }),
  );
}
