import { git, tryGit } from "../client/lane/clone";
import { UsageError } from "../usage-error";

/** What is to be proven, as the person's clone has it. */
export interface Subject {
  head: string;
  /** The commit that `--base` names. */
  rev: string;
  /** Where the head left it. */
  mergeBase: string;
  objects: string;
  /** The clone's own folders. */
  folders: string[];
  isWorktree: boolean;
  /** False for a shallow or partial clone. */
  hasHistory: boolean;
  /** Each as `sha name`. */
  tags: string[];
}

export async function findSubject(base: string): Promise<Subject> {
  // Git would otherwise refresh the clone's index, or fetch into it what a partial clone lacks.
  Object.assign(process.env, { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" });
  const pathOf = (...args: string[]): Promise<string> => git("rev-parse", "--path-format=absolute", ...args);
  const gitFolder = await pathOf("--git-common-dir");
  const head = await commitOf("HEAD", "This clone has no commit yet. Commit the change, and try again.");
  const rev = await commitOf(
    base,
    `--base ${JSON.stringify(base)} names no commit in this clone. Check its spelling, or fetch it.`,
  );
  if (head.length !== 40) throw new UsageError("Repositories that use SHA-256 are not supported.");
  const isShallow = (await git("rev-parse", "--is-shallow-repository")) === "true";
  const isPartial = (await tryGit("config", "--get-regexp", String.raw`^remote\..*\.promisor$`)).ok;
  const root = await tryGit("rev-parse", "--show-toplevel");
  const tags = await git("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags");
  return {
    head,
    rev,
    mergeBase: await mergeBaseOf(rev, head, base, isShallow),
    objects: await pathOf("--git-path", "objects"),
    folders: root.ok ? [root.text, gitFolder] : [gitFolder],
    isWorktree: root.ok,
    hasHistory: !isShallow && !isPartial,
    tags: tags.split("\n").filter(Boolean),
  };
}

async function commitOf(name: string, complaint: string): Promise<string> {
  const verify = (rev: string): ReturnType<typeof tryGit> =>
    tryGit("rev-parse", "--verify", "--quiet", "--end-of-options", rev);
  // In two steps, since a suffix would become part of a search such as `:/fix`.
  const object = await verify(name);
  const commit = object.ok && /^\w+$/.test(object.text) ? await verify(`${object.text}^{commit}`) : null;
  if (!commit?.ok) throw new UsageError(complaint);
  return commit.text;
}

async function mergeBaseOf(rev: string, head: string, base: string, isShallow: boolean): Promise<string> {
  const found = await tryGit("merge-base", rev, head);
  if (found.ok) return found.text;
  // A shallow clone hides the parents of its oldest commits from git, but each commit still names them.
  const [headers = ""] = (await git("cat-file", "commit", head)).split("\n\n");
  if (headers.split("\n").includes(`parent ${rev}`)) return rev;
  throw new UsageError(
    isShallow
      ? `This clone is too shallow to show where HEAD left ${base}. Run git fetch --unshallow, or check out with fetch-depth: 0.`
      : `HEAD shares no history with ${base}. Name the branch that it started from.`,
  );
}
