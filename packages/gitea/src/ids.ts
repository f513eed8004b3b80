import type { ForgeId } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";

/** Gitea has no ids that tell what they name. A pull request is an `issue`, by its number. */
type Kind = "issue" | "comment" | "review" | "thread" | "job";

export function idOf(kind: Kind, ...numbers: (number | string)[]): ForgeId {
  return [kind, ...numbers].join("-");
}

export function numbersIn(id: ForgeId, kind: Kind): [number, ...number[]] {
  if (!new RegExp(`^${kind}(-\\d+)+$`).test(id)) throw new Refused(`"${id}" names no ${kind} on Gitea.`);
  return id.split("-").slice(1).map(Number) as [number, ...number[]];
}
