import type { RepoRow } from "../../item/projection";
import { hasName } from "../../words/text/names";

/** By the name that it was connected under or its present one, in any letter case. */
export function findRepo(repos: RepoRow[], given: string): RepoRow | undefined {
  return repos.find(({ name, currentName }) => hasName([name, currentName], given.trim()));
}
