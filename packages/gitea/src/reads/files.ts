import { isCiPath, MAX_POLICY_BYTES } from "@checkweigh/domain";
import { BrokenPolicy } from "@checkweigh/engine";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CAPABILITIES } from "../capabilities";
import type { Entry, GitObjects } from "./git-objects";

const FOLDER = "040000";
const NOT_FILES: Record<string, string> = {
  [FOLDER]: "a folder",
  120000: "a symbolic link",
  160000: "a submodule",
};
const TEMPLATE_FOLDERS = [".forgejo", ".gitea", ".github", "docs"];

/** In UTF-16, with its byte-order mark, a text takes up to twice the room. */
const fits = ({ size }: Entry): boolean => size <= 2 * (MAX_POLICY_BYTES + 1);

async function textOf(git: GitObjects, { sha, size }: Entry): Promise<string> {
  return size === 0 ? "" : legacyHookDecode(await git.blob(sha), "utf-8");
}

async function inFolder(git: GitObjects, entries: Entry[], name: string): Promise<Entry[]> {
  const folder = entries.find(({ path, mode }) => path === name && mode === FOLDER);
  return folder ? git.entries(folder.sha) : [];
}

/** Found through the commit's tree, so that no failed download can pass for there being no policy. */
export async function readPolicyText(git: GitObjects, commit: string): Promise<string | null> {
  const entry = (await git.entries(commit)).find(({ path }) => path === ".checkweigh.yml");
  if (!entry) return null;
  const other = NOT_FILES[entry.mode];
  if (other) throw new BrokenPolicy(`.checkweigh.yml is ${other}. Make it a file.`);
  if (!fits(entry)) throw new BrokenPolicy(".checkweigh.yml is larger than 64 KB. Shorten it.");
  return textOf(git, entry);
}

export async function readPullTemplate(git: GitObjects, commit: string): Promise<string | null> {
  const root = await git.entries(commit);
  const folders = await Promise.all(TEMPLATE_FOLDERS.map((name) => inFolder(git, root, name)));
  const entry = [root, ...folders]
    .flat()
    .find(
      (one) => one.path.toLowerCase() === "pull_request_template.md" && !NOT_FILES[one.mode] && fits(one),
    );
  return entry ? textOf(git, entry) : null;
}

export async function hasCiFiles(git: GitObjects, commit: string): Promise<boolean> {
  const root = await git.entries(commit);
  const folders = await Promise.all(CAPABILITIES.ciPaths.map((name) => inFolder(git, root, name)));
  return root.some(({ path }) => isCiPath(path)) || folders.flat().some(({ path }) => path === "workflows");
}
