import type { RepoRow } from "@checkweigh/domain";

/** By an admin's switch, or by the repository's own policy. */
export function isInShadow({ isShadow, isShadowByPolicy }: RepoRow): boolean {
  return isShadow || Boolean(isShadowByPolicy);
}
