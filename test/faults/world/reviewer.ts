import { SECOND, type Person } from "@checkweigh/domain";
import { startThread, submitReview } from "../ports/github/review-writes";
import type { World } from "./world";

const REVIEWER: Person = { login: "reviewer", canWrite: true, isBot: false, isViewer: false };

/** Returns the way to have each new head reviewed, and each pull request whose reviewer is asked again. */
export function reviewing(world: World): () => void {
  const { hub, time, random, setup } = world;
  const due = new Set<number>();

  function isUnreviewed(number: number): boolean {
    const pull = hub.site.pulls[number];
    if (pull?.state !== "open" || pull.isDraft) return false;
    const last = pull.reviews.findLast(({ author }) => author.login === REVIEWER.login);
    return last?.commit !== pull.headSha || pull.requestedReviewers.length > 0;
  }

  function review(number: number): void {
    due.delete(number);
    if (!isUnreviewed(number)) return;
    // No agent works on the pull request of a train or a revert.
    const isOfIssue = !/^(train|revert)\//.test(hub.site.pulls[number]?.head ?? "");
    const objects = isOfIssue && world.strikes("reviewerObjects");
    if (isOfIssue && world.strikes("reviewerComments"))
      world.act(
        `starts a thread on #${number}`,
        (scope) => startThread(scope, number, "README.md", "Why?"),
        REVIEWER,
      );
    const state = objects ? "changesRequested" : "approved";
    world.act(
      `reviews #${number}: ${state}`,
      (scope) => submitReview(scope, number, state, "See above."),
      REVIEWER,
    );
  }

  world.on("landed", ({ method }) => method === "replyToThread" && world.reached.add("threadAnswered"));

  return () => {
    if (setup.reviews === "none") return;
    for (const { number } of Object.values(hub.site.pulls)) {
      if (due.has(number) || !isUnreviewed(number)) continue;
      due.add(number);
      time.after(random.between(100, 20 * SECOND), () => review(number));
    }
  };
}
