import type { Base, CheckedCommit, Repository } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import { CAPABILITIES } from "../capabilities";
import { readChecks, type Status } from "./checks";
import { hasCiFiles, readPolicyText, readPullTemplate } from "./files";
import { firstParents } from "./git-objects";
import { readProtection, toRules, type Protection } from "./rules";
import type { Look, Source } from "./source";

export async function readDefaultBranch(look: Look): Promise<Protection> {
  const { empty, full_name, default_branch } = look.repo;
  const protection = empty ? null : await readProtection(look, default_branch);
  if (protection) return protection;
  throw new Refused(
    `${full_name} has no branch ${default_branch}. Push a first commit, so that work has one to start from.`,
  );
}

export async function toRepository(
  { api, repo, people, source: { git } }: Look,
  protection: Protection,
  head: Status[] | null,
): Promise<Repository> {
  const { sha } = protection;
  const [policyText, pullTemplate, hasCi, baseChecks, log] = await Promise.all([
    readPolicyText(git, sha),
    readPullTemplate(git, sha),
    hasCiFiles(git, sha),
    readChecks(api, sha),
    git.log(sha),
  ]);
  const messages = log.map(({ message }) => message);
  const own = messages.filter((message) => !message.startsWith("Merge "));
  return {
    name: repo.full_name,
    defaultBranch: repo.default_branch,
    defaultSha: sha,
    policyText,
    hasCiFiles: hasCi,
    baseChecks,
    recentSubjects: messages.map((message) => message.split("\n", 1).join("")),
    signsOff: own.filter((message) => /^Signed-off-by: /im.test(message)).length > own.length / 2,
    descriptionBecomesCommit: false,
    pullTemplate,
    rules: toRules(protection, head),
    ...(people.areListed && { writersAreListed: true }),
    // Phases are ordered by dependencies, which a repository can switch off.
    capabilities: repo.internal_tracker?.enable_issue_dependencies
      ? CAPABILITIES
      : { ...CAPABILITIES, subIssues: false, switchedOff: { subIssues: "Enable Dependencies" } },
  };
}

export async function readRepository(look: Look): Promise<Repository> {
  return toRepository(look, await readDefaultBranch(look), null);
}

export async function readBase(look: Look, name: string): Promise<Base | null> {
  const protection = await readProtection(look, name);
  if (!protection) return null;
  const { sha } = protection;
  const [checks, hasCi] = await Promise.all([readChecks(look.api, sha), hasCiFiles(look.source.git, sha)]);
  return { name, sha, checks, rules: toRules(protection, null), hasCiFiles: hasCi };
}

export async function readLine({ api, git }: Source, branch: string): Promise<CheckedCommit[]> {
  const head = await git.head(branch);
  const line = head ? firstParents(await git.log(head, 50)) : [];
  return Promise.all(line.map(async ({ sha }) => ({ sha, checks: await readChecks(api, sha) })));
}
