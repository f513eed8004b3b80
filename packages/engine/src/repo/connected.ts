import { findRepo, type RepoRow } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { Refused } from "../ports/failures";

/** Its `name` is the one in its keys, which a rename does not change. */
export async function connectedRepo({ store }: Engine, name: string): Promise<RepoRow> {
  const repo = findRepo(await store.repos(), name);
  if (!repo) throw new Refused(`${name} is not connected to this server.`);
  return repo;
}
