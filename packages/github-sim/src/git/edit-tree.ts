import { Refusal } from "../state/refusal";
import { entryType } from "./objects";
import type { GitStore } from "./store";

/** A null `sha` removes the path. */
export interface TreeEdit {
  path: string;
  mode: string;
  sha: string | null;
}

export function editTree(store: GitStore, tree: string | null, edits: TreeEdit[]): string {
  const entries = new Map((tree ? store.tree(tree) : []).map((entry) => [entry.name, entry]));
  const nested = new Map<string, TreeEdit[]>();
  for (const { path, mode, sha } of edits) {
    const [name = "", ...rest] = path.split("/");
    if (["", ".", "..", ".git"].includes(name.toLowerCase()) || name.includes("\0")) {
      throw new Refusal(422, `path contains a malformed path component: ${JSON.stringify(name)}`);
    }
    if (rest.length > 0) nested.set(name, [...(nested.get(name) ?? []), { path: rest.join("/"), mode, sha }]);
    else if (sha) entries.set(name, { name, mode, sha, type: entryType(mode) });
    else entries.delete(name);
  }
  for (const [name, inner] of nested) {
    const current = entries.get(name);
    const sha = editTree(store, current?.type === "tree" ? current.sha : null, inner);
    if (store.tree(sha).length > 0) entries.set(name, { name, mode: "040000", type: "tree", sha });
    else if (current?.type === "tree") entries.delete(name);
  }
  return store.writeTree([...entries.values()]);
}
