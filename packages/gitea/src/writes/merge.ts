import { setTimeout as sleep } from "node:timers/promises";
import { Refused, Unavailable, type ForgeWrites } from "@checkweigh/engine";
import { z } from "zod";
import { Empty, isRefusal, ServerFault } from "../http/reply";
import { PullData } from "../http/shapes";
import { blockedBy, openBlockersOf } from "../reads/blockers";
import type { Source } from "../reads/source";

/** Every merge has Gitea check all other pull requests into that base again, which is mostly over in a moment. */
const CHECK_DELAYS_MS = [100, 200, 400, 800, 1500];

export function mergeWrites({ api, git, mergeability }: Source): Pick<ForgeWrites, "merge" | "updateBranch"> {
  async function readAt(number: number, sha: string): Promise<PullData> {
    const pull = await api.get(`/pulls/${number}`, PullData);
    if (pull.state !== "open")
      throw new Refused(`#${number} is ${pull.merged ? "merged already" : "closed"}.`);
    if (pull.head.sha === sha) return pull;
    throw new Refused(
      `The head of #${number} is ${pull.head.sha.slice(0, 7)}, and no longer ${sha.slice(0, 7)}.`,
    );
  }

  async function readChecked(number: number, sha: string): Promise<PullData> {
    const first = await readAt(number, sha);
    let pull = first;
    for (const delay of CHECK_DELAYS_MS) {
      if (pull.draft || mergeability.of(pull) !== "checking") break;
      await sleep(delay);
      pull = await readAt(number, sha);
      // The merge was cleared against the base as it was before this wait.
      if (pull.base.sha !== first.base.sha) throw new Unavailable(`The base of #${number} has just moved.`);
    }
    return pull;
  }

  async function explain(error: unknown, pull: PullData): Promise<unknown> {
    const { number, base } = pull;
    if (error instanceof ServerFault) {
      const blockers = await openBlockersOf(api, number);
      return blockers.length > 0 ? blockedBy(blockers, number) : error;
    }
    if (!isRefusal(error, 405, 409)) return error;
    if (/behind/i.test(error.message)) {
      mergeability.refusedAsBehind(base.label);
      // A merge is planned afresh before it is tried again, and that plan updates the branch.
      return new Unavailable(`#${number} must first be brought up to date with ${base.label}.`);
    }
    // Another merge reached the base first.
    if (/merge push out of date|cannot lock ref/i.test(error.message)) return new Unavailable(error.message);
    if (!/try again later/i.test(error.message)) return error;
    return mergeability.of(pull) === "conflict"
      ? new Refused(`#${number} conflicts with ${base.label}.`)
      : new Unavailable(`Gitea is still checking whether #${number} can merge, or has found a conflict.`);
  }

  return {
    async merge(number, { sha, method }) {
      const pull = await readChecked(number, sha);
      try {
        await api.write("POST", `/pulls/${number}/merge`, { Do: method, head_commit_id: sha }, Empty);
      } catch (error) {
        throw await explain(error, pull);
      }
    },
    /** Gitea takes no expected head here, so a push in the moment after our look is updated too. */
    async updateBranch(number, expectedHead) {
      const { base } = await readAt(number, expectedHead);
      const lacking = `/compare/${expectedHead}...${await git.head(base.label)}`;
      try {
        await api.write("POST", `/pulls/${number}/update?style=merge`, undefined, Empty);
      } catch (error) {
        if (!(error instanceof ServerFault)) throw error;
        const { total_commits } = await api.get(lacking, z.object({ total_commits: z.number() }));
        throw total_commits === 0
          ? new Refused(`#${number} is up to date with ${base.label} already.`)
          : error;
      }
    },
  };
}
