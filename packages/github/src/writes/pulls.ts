import { Refused, Unavailable, type ForgeWrites } from "@checkweigh/engine";
import { z } from "zod";
import { Refusal } from "../http/refusal";
import { Numbered } from "../http/reply";
import type { Source } from "../reads/source";

type PullWrites = Pick<
  ForgeWrites,
  | "openPull"
  | "updatePull"
  | "setDraft"
  | "requestReviews"
  | "withdrawReviewRequests"
  | "replyToThread"
  | "rerunFailedJobs"
  | "updateBranch"
  | "merge"
  | "enqueue"
  | "dequeue"
>;

const Mergeability = z.object({ state: z.string(), mergeable_state: z.string() });
const Merged = z.object({ merged: z.literal(true), sha: z.string() });
const Updating = z.object({ message: z.string(), url: z.string() });
/** GitHub has nothing to say of a rerun. */
const Nothing = z.strictObject({}).nullable();

export function pullWrites({ rest, graph }: Source): PullWrites {
  async function isSettling(pull: number): Promise<boolean> {
    const now = await rest.get(`/pulls/${pull}`, Mergeability);
    return now.state === "open" && ["unknown", "clean"].includes(now.mergeable_state);
  }

  const writes: PullWrites = {
    async openPull(pull) {
      try {
        return (await rest.write("POST", "/pulls", pull, Numbered)).number;
      } catch (error) {
        if (!(error instanceof Refusal && error.status === 422)) throw error;
        // Some plans have no drafts in private repositories.
        if (pull.draft && /draft pull requests are not supported/i.test(error.message))
          return writes.openPull({ ...pull, draft: false });
        if (!/already exists/i.test(error.message)) throw error;
        const [owner] = (await rest.summary()).full_name.split("/");
        const filter = new URLSearchParams({ state: "open", head: `${owner}:${pull.head}`, base: pull.base });
        const [existing] = await rest.get(`/pulls?${filter}`, z.array(Numbered));
        if (existing) return existing.number;
        throw new Unavailable(`GitHub has a pull request for ${pull.head}, but does not list it yet.`);
      }
    },
    async updatePull(pull, fields) {
      await rest.write("PATCH", `/pulls/${pull}`, fields, Numbered);
    },
    async setDraft(pullRequestId, draft) {
      await graph.mutate(draft ? "convertPullRequestToDraft" : "markPullRequestReadyForReview", {
        pullRequestId,
      });
    },
    async requestReviews(pull, reviewers) {
      await rest.write("POST", `/pulls/${pull}/requested_reviewers`, splitReviewers(reviewers), Numbered);
    },
    async withdrawReviewRequests(pull, reviewers) {
      await rest.write("DELETE", `/pulls/${pull}/requested_reviewers`, splitReviewers(reviewers), Numbered);
    },
    async replyToThread(pullRequestReviewThreadId, body) {
      const input = { pullRequestReviewThreadId, body };
      return (await graph.mutate("addPullRequestReviewThreadReply", input)).comment.id;
    },
    async rerunFailedJobs(runId) {
      await rest.write(
        "POST",
        `/actions/runs/${encodeURIComponent(runId)}/rerun-failed-jobs`,
        undefined,
        Nothing,
      );
    },
    async updateBranch(pull, expectedHead) {
      await rest.write("PUT", `/pulls/${pull}/update-branch`, { expected_head_sha: expectedHead }, Updating);
    },
    async merge(pull, { sha, method }) {
      try {
        await rest.write("PUT", `/pulls/${pull}/merge`, { sha, merge_method: method }, Merged);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // Two merges raced, and the same call may well succeed in a moment.
        const raced =
          /base branch was modified|already in progress/i.test(error.message) ||
          (/is not mergeable/i.test(error.message) && (await isSettling(pull)));
        throw raced ? new Unavailable(error.message) : error;
      }
    },
    async enqueue(pullRequestId, expectedHeadOid) {
      await graph.mutate("enqueuePullRequest", { pullRequestId, expectedHeadOid });
    },
    async dequeue(id) {
      try {
        await graph.mutate("dequeuePullRequest", { id });
      } catch (error) {
        if (!(error instanceof Refused && /not (in|on) (the |a )?(merge )?queue/i.test(error.message)))
          throw error;
      }
    },
  };
  return writes;
}

function splitReviewers(names: string[]): { reviewers: string[]; team_reviewers: string[] } {
  return {
    reviewers: names.filter((name) => !name.includes("/")),
    team_reviewers: names.flatMap((name) => name.split("/").slice(1)),
  };
}
