import { createHash } from "node:crypto";
import { Refused, Unavailable, type Unpublished } from "@checkweigh/engine";
import { readable, recordsOf } from "../git/records";
import type { GitOptions } from "../git/run-git";
import { detach } from "../lfs/attached";
import type { Mirror } from "./mirror";

const MAX_PATCH_BYTES = 20 * 1024 * 1024;

export interface Merged {
  tree: string;
  conflicts: string[];
}

export function identity(name: string, email: string, date: string): Record<string, string> {
  return Object.fromEntries(
    ["AUTHOR", "COMMITTER"].flatMap((role) => [
      [`GIT_${role}_NAME`, name],
      [`GIT_${role}_EMAIL`, email],
      [`GIT_${role}_DATE`, date],
    ]),
  );
}

export function parentsOf({ base, mergeParent }: Pick<Unpublished, "base" | "mergeParent">): string[] {
  return mergeParent && mergeParent !== base ? [base, mergeParent] : [base];
}

export function tooLarge(what: string): Refused {
  return new Refused(`${what} Leave out generated and downloaded files, or list them in .gitignore.`);
}

export async function makePatch(mirror: Mirror, base: string, tree: string): Promise<Uint8Array> {
  // Renames are a last resort for size: `git apply` rejects some, such as a link moved into a folder of its name.
  for (const renames of ["--no-renames", "--find-renames"]) {
    const args = ["diff-tree", "-r", "-p", renames, "--binary", "--full-index", base, tree];
    const { exitCode, stdout, stderr, isCut } = await mirror.try(args, { maxBytes: MAX_PATCH_BYTES });
    if (isCut) continue;
    if (exitCode !== 0) throw new Unavailable(`git diff-tree failed: ${stderr}`);
    return new Uint8Array(stdout);
  }
  throw tooLarge("The changes are over the limit of 20 MB for a patch.");
}

export async function applyPatch(mirror: Mirror, { base, patch: stored }: Unpublished): Promise<string> {
  const patch = await detach(mirror.layout, stored);
  if (patch.length > MAX_PATCH_BYTES) throw tooLarge("The changes are over the limit of 20 MB for a patch.");
  if (patch.length === 0) return mirror.treeOf(base);
  const apply = async (index: GitOptions): Promise<void> => {
    const args = ["apply", "--cached", "--whitespace=nowarn"];
    const { exitCode, stderr } = await mirror.try(args, { ...index, input: patch });
    if (exitCode !== 0) throw new Refused(`The patch does not apply to ${base.slice(0, 7)}: ${stderr}`);
  };
  const digest = createHash("sha256").update(patch).digest("hex");
  return mirror.known.trees(`${base} ${digest}`, () => mirror.editTree(base, apply));
}

/** A commit for git to compare or merge. It is never pushed. */
export function draftCommit(mirror: Mirror, tree: string, parents: string[]): Promise<string> {
  const args = ["commit-tree", "-m", "Unpublished changes", ...parents.flatMap((sha) => ["-p", sha]), tree];
  // Git's history walks trust dates, so this one is later than any real parent's.
  return mirror.line(args, { env: identity("Checkweigh", "checkweigh@localhost", "@4000000000 +0000") });
}

/** Git labels a marker with the side's name as it was given. Ours are spelt as nobody's fixture or manual would be. */
const sideName = (sha: string): string => `${sha}^{commit}`;
export const OUR_MARKER = /^(<{7,}|>{7,}) [0-9a-f]{40}\^\{commit\}/;

/** Files in conflict hold markers in the tree, where git can write any. */
export async function merge(mirror: Mirror, ours: string, theirs: string): Promise<Merged> {
  const args = [
    "merge-tree",
    "--write-tree",
    "-z",
    "--name-only",
    "--no-messages",
    ...[ours, theirs].map(sideName),
  ];
  const { exitCode, stdout, stderr } = await mirror.try(args);
  const [tree, ...conflicts] = recordsOf(stdout);
  if (!tree) throw new Refused(`Cannot merge ${theirs.slice(0, 7)} into ${ours.slice(0, 7)}: ${stderr}`);
  // Git names no file for some conflicts, such as a file added to a folder that the other side has split in two.
  if (exitCode !== 0 && conflicts.length === 0) return { tree, conflicts: ["a folder that has been moved"] };
  return { tree, conflicts: conflicts.map(readable) };
}
