import { issueOfBranch, type Repository } from "@checkweigh/domain";
import { Gone, type ForgeRepo } from "@checkweigh/engine";
import { filed, isMarkedPolicy, MARK, POLICY_FILE, titled } from "../marks";
import { gitAt, type Target } from "./target";

/** Each says whether a self-test made it. */
export interface Numbered {
  number: number;
  isPull: boolean;
  isOpen: boolean;
  isOurs: boolean;
}

export interface Ref {
  name: string;
  sha: string;
  isTag: boolean;
  isOurs: boolean;
}

export interface File {
  path: string;
  bytes: number;
  isOurs: boolean;
}

/** How many issues `recentIssues` gives. One run files fewer. */
const RECENT_ISSUES = 50;

/** The newest issues, and the pull requests among and after them. They are read as they are asked for. */
export async function* readNumbered(repo: ForgeRepo): AsyncGenerator<Numbered> {
  const issues = await repo.recentIssues();
  for (const issue of issues) yield toNumbered({ ...issue, isPull: false });
  const listed = issues.map(({ number }) => number);
  const [first, last] = [listed.length < RECENT_ISSUES ? 1 : Math.min(...listed), Math.max(0, ...listed)];
  for (let number = first; ; number += 1) {
    if (listed.includes(number)) continue;
    const found = await readNumber(repo, number);
    if (found) yield found;
    else if (number > last) return;
  }
}

async function readNumber(repo: ForgeRepo, number: number): Promise<Numbered | null> {
  try {
    return toNumbered(await repo.readLinked(number));
  } catch (error) {
    if (error instanceof Gone) return null;
    throw error;
  }
}

function toNumbered(read: { number: number; title: string; state: string; isPull: boolean }): Numbered {
  const { number, title, state, isPull } = read;
  // Checkweigh may reword the title of its own pull request, and a draft's may have a prefix.
  const isOurs = isPull ? title.toLowerCase().includes(MARK) : title.startsWith(titled(""));
  return { number, isPull, isOpen: state === "open", isOurs };
}

/** Every tag, and every branch but the default one. */
export async function readRefs(target: Target, { defaultBranch, defaultSha }: Repository): Promise<Ref[]> {
  const { refs } = await gitAt(target).origin({ name: defaultBranch, sha: defaultSha });
  const found: Ref[] = [];
  for (const [ref, sha] of Object.entries(refs)) {
    if (ref === `refs/heads/${defaultBranch}`) continue;
    const [name, isTag] = [ref.replace(/^refs\/\w+\//, ""), ref.startsWith("refs/tags/")];
    found.push({ name, sha, isTag, isOurs: !isTag && (await isOurBranch(target, name)) });
  }
  return found;
}

async function isOurBranch({ forge, name }: Target, branch: string): Promise<boolean> {
  const issue = issueOfBranch(branch);
  if (!issue) return branch.startsWith(filed(""));
  return (await readNumber(forge.repo(name), issue))?.isOurs ?? false;
}

/** Those of the default branch. */
export async function readFiles(target: Target, { defaultSha, policyText }: Repository): Promise<File[]> {
  const { files, leftOut } = await gitAt(target).readFiles(defaultSha, [""]);
  return [
    ...files.map(({ path, content }) => ({ path, bytes: content.length })),
    ...leftOut.map((path) => ({ path, bytes: Infinity })),
  ].map(({ path: rooted, bytes }) => {
    const path = rooted.replace(/^\//, "");
    const isOurs = path === POLICY_FILE ? isMarkedPolicy(policyText) : path.startsWith(filed(""));
    return { path, bytes, isOurs };
  });
}

export function nameOf({ number, isPull }: Numbered): string {
  return `${isPull ? "pull request" : "issue"} #${number}`;
}
