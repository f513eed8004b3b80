import type { FileEdit } from "@checkweigh/domain";
import { Refused, type TrialFolder } from "@checkweigh/engine";
import { ABSENT, asInput, NO_OBJECT, recordsOf, type RawPath } from "../git/records";
import type { Mirror } from "../mirror/mirror";
import type { WorktreeFiles } from "../worktree/files";
import { takeReport } from "./take-report";

/** Git does all the writing. It replaces a link that is in the way, and applies the tree's line-end rules. */
export async function openTrialFolder(files: WorktreeFiles): Promise<TrialFolder> {
  const { mirror } = files;
  await files.git(["add", "--update"]);
  const start = (await files.git(["write-tree"])).toString().trim();
  const listings = new Map<string, Map<RawPath, string>>();
  /** The last edits and their tree, kept because a trial that fails is repeated at once with the same edits. */
  let last = { key: "[]", tree: start };

  /** The mode and sha of a path. */
  async function entryIn(tree: string, path: RawPath): Promise<string | undefined> {
    const listing = listings.get(tree) ?? (await list(mirror, tree));
    listings.set(tree, listing);
    return listing.get(path);
  }

  async function entryFor(edit: FileEdit, path: RawPath): Promise<string> {
    const none = `${ABSENT} ${NO_OBJECT}`;
    if (edit.kind === "delete") return none;
    if (edit.kind === "restore") return (await entryIn(edit.commit, path)) ?? none;
    const mode = (await entryIn(start, path))?.startsWith("100755") ? "100755" : "100644";
    return `${mode} ${await mirror.line(["hash-object", "-w", "--stdin"], { input: edit.text })}`;
  }

  async function treeWith(edits: FileEdit[]): Promise<string> {
    const records: RawPath[] = [];
    // Deletions go first, since another edit may put a file back at the same path.
    for (const edit of edits.toSorted((a, b) => Number(b.kind === "delete") - Number(a.kind === "delete"))) {
      const path = Buffer.from(edit.path).toString("latin1");
      records.push(`${await entryFor(edit, path)}\t${path}`);
    }
    return mirror.editTree(start, (index) =>
      mirror.run(["update-index", "-z", "--index-info"], { ...index, input: asInput(records) }),
    );
  }

  return {
    async arrange(edits) {
      const key = JSON.stringify(edits);
      if (key !== last.key) last = { key, tree: edits.length > 0 ? await treeWith(edits) : start };
      if (!(await files.isFolder())) throw new Refused("The tests removed or replaced their own folder.");
      await files.git(["read-tree", "--reset", "-u", "--no-recurse-submodules", last.tree]);
    },
    takeReport: (path) => takeReport(files.path, path),
  };
}

async function list(mirror: Mirror, tree: string): Promise<Map<RawPath, string>> {
  const records = recordsOf(await mirror.run(["ls-tree", "-r", "-z", tree]));
  return new Map(
    records.map((record) => {
      const tab = record.indexOf("\t");
      const [mode, , sha] = record.slice(0, tab).split(" ");
      return [record.slice(tab + 1), `${mode} ${sha}`];
    }),
  );
}
