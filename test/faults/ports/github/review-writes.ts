import type { Review } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import type { Scope } from "./hub";
import { newComment } from "./issue-writes";
import { change, pullOf } from "./pull-writes";

export function submitReview(scope: Scope, number: number, state: Review["state"], body = ""): void {
  const { by, at } = scope;
  const pull = pullOf(scope, number);
  pull.reviews.push({ id: scope.nextId(), author: by, state, body, commit: pull.headSha, at });
  change(scope, pull, {
    requestedReviewers: pull.requestedReviewers.filter(({ name }) => name !== by.login),
  });
}

/** A forge with no threads shows such a comment in its review's body. */
export function startThread(scope: Scope, number: number, path: string, body: string): void {
  if (!scope.site.capabilities.threads) return submitReview(scope, number, "commented", `${path}:1: ${body}`);
  const comments = [newComment(scope, body)];
  pullOf(scope, number).threads.push({ id: scope.nextId(), path, line: 1, isResolved: false, comments });
  submitReview(scope, number, "commented");
}

/** A reply makes an empty review of its own. */
export function replyToThread(scope: Scope, threadId: string, body: string): string {
  for (const { number, threads } of Object.values(scope.site.pulls)) {
    const thread = threads.find(({ id }) => id === threadId);
    if (!thread) continue;
    const reply = newComment(scope, body);
    thread.comments.push(reply);
    submitReview(scope, number, "commented");
    return reply.id;
  }
  throw new Refused(`There is no thread ${threadId}.`);
}

export function requestReviews(scope: Scope, number: number, reviewers: string[]): void {
  const pull = pullOf(scope, number);
  const added = reviewers.filter((login) => !pull.requestedReviewers.some(({ name }) => name === login));
  if (added.length === 0) return;
  pull.requestedReviewers.push(...added.map((name) => ({ name, asCodeOwner: false })));
  change(scope, pull, {});
}

export function withdrawReviewRequests(scope: Scope, number: number, reviewers: string[]): void {
  const pull = pullOf(scope, number);
  const kept = pull.requestedReviewers.filter(({ name }) => !reviewers.includes(name));
  if (kept.length < pull.requestedReviewers.length) change(scope, pull, { requestedReviewers: kept });
}
