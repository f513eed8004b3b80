import type { Scope } from "../state/scope";
import { refKey } from "./lookup";

/** Writes a ref, with none of what follows from a push. */
export function storeRef(scope: Scope, repoId: number, name: string, sha: string | null): void {
  if (sha) scope.db.refs.set(refKey(repoId, name), { repoId, name, sha });
  else scope.db.refs.delete(refKey(repoId, name));
  scope.afterCommit({ kind: "ref", repoId, name, sha });
}
