import type { BaseHistory, Comparison } from "@checkweigh/domain";
import { Unrelated } from "../ports/failures";
import type { RepoWorkspace } from "../ports/workspace";

export interface AgainstBase {
  comparison: Comparison | null;
  baseHistory: BaseHistory;
}

export const NOT_COMPARED: AgainstBase = { comparison: null, baseHistory: { kind: "kept" } };

interface Work {
  base: string;
  heads: string[];
  /** The commits of the base that the heads were built on. */
  baseCommits: string[];
}

/** Adds to a comparison whether the base still has the history that the work was built on. */
export async function againstBase(
  git: RepoWorkspace,
  comparing: Promise<Comparison>,
  { base, heads, baseCommits }: Work,
): Promise<AgainstBase> {
  try {
    const comparison = await comparing;
    // The merge base is still on the base, so the usual case asks git nothing.
    const doubtful = [...new Set(baseCommits)].filter((sha) => sha !== comparison.mergeBase);
    const commits = doubtful.length > 0 ? await git.countRemoved(base, heads, doubtful) : 0;
    return { comparison, baseHistory: commits > 0 ? { kind: "rewritten", commits } : { kind: "kept" } };
  } catch (error) {
    if (error instanceof Unrelated) return { comparison: null, baseHistory: { kind: "replaced" } };
    throw error;
  }
}
