import { failedRun, type RunReport } from "@checkweigh/domain";
import { messageOf } from "../engine";
import { Refused } from "../ports/failures";
import type { RepoWorkspace, Unpublished } from "../ports/workspace";

/** Git's words for a commit that the server no longer has, as after a forced push. */
const COMMIT_GONE = /not our ref/;

/**
 * After a checkout has failed: the report that drops the carried work, if git can never rebuild it. Null if it can, or
 * if that is not known, since the next try may then succeed.
 */
export async function reportLostCarry(git: RepoWorkspace, carry: Unpublished): Promise<RunReport | null> {
  try {
    await git.compareUnpublished(carry.base, carry);
    return null;
  } catch (error) {
    if (!(error instanceof Refused) && !COMMIT_GONE.test(messageOf(error))) return null;
    const message = `An earlier run's changes could not be carried over: ${messageOf(error)}`;
    return { ...failedRun("error", message), discarded: "carried" };
  }
}
