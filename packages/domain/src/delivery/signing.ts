import type { PlanInput } from "../item/plan/input";
import { stuck, type Waiting } from "../item/plan/plan";
import type { Base } from "../words/snapshot/repository";

/** Null unless the base takes only signed commits, and there is no way to sign one. */
export function requireSigning(
  { snapshot, capacity }: Pick<PlanInput, "snapshot" | "capacity">,
  base: Base,
): Waiting | null {
  if (!base.rules.requireSignatures || capacity.canSign) return null;
  return stuck(
    "rules",
    `${base.name} takes only signed commits. Set CHECKWEIGH_SIGNING_KEY${snapshot.repository.capabilities.apiCommits ? ", or connect as a GitHub App" : ""}.`,
  );
}
