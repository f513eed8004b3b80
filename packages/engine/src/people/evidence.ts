import type { PullRequest } from "@checkweigh/domain";
import { messageOf, type Engine } from "../engine";
import { loadInput } from "../log/inputs";
import type { Quota } from "../ports/forge";
import type { Queries } from "../ports/queries";
import { proofMarks, type ProofMark } from "./proof-marks";

export interface OwnerQuota {
  owner: string;
  quotas: Quota[];
  /** Why they could not be read. */
  failure: string | null;
}

/** What screens show that no projection holds. */
export interface Evidence {
  /** The pull request as the planner saw it; null if there was none. */
  pullAsPlanned(step: string): Promise<PullRequest | null>;
  /** Where the findings of its proof fall in the diff that the step shows. */
  proofMarks(step: string): Promise<ProofMark[]>;
  /** Read from GitHub now, for each owner of a repository: an App has a quota for each. */
  quotas(): Promise<OwnerQuota[]>;
}

export function evidence(engine: Engine & { store: Queries }): Evidence {
  const { store, forge } = engine;
  return {
    async pullAsPlanned(id) {
      const row = await store.step(id);
      if (!row) return null;
      const { snapshot } = await loadInput(engine, row.item, row.step);
      return "pull" in snapshot ? (snapshot.pull as PullRequest | null) : null;
    },

    proofMarks: (step) => proofMarks(engine, step),

    async quotas() {
      const repoByOwner = new Map(
        (await store.repos()).map(({ name, currentName }) => [currentName.replace(/\/.*/, ""), name]),
      );
      return Promise.all(
        Array.from(repoByOwner, async ([owner, repo]) => {
          try {
            return { owner, quotas: await forge.repo(repo).readQuotas(), failure: null };
          } catch (error) {
            return { owner, quotas: [], failure: messageOf(error) };
          }
        }),
      );
    },
  };
}
