import type { BranchRules, Repository } from "@checkweigh/domain";
import { nameOf, readFiles, readNumbered, readRefs, type File } from "./contents";
import type { Target } from "./target";

/** What a forge offers to put in a new repository. */
const FIRST_FILES = /^(readme(\.\w+)?|licen[cs]e(\.\w+)?|\.gitignore)$/i;
const MOST_FIRST_COMMITS = 3;
const MOST_README_BYTES = 1000;

/** Why the self-test must not write to this repository; null if it may. It only reads. */
export async function whyRefused(target: Target): Promise<string | null> {
  const repository = await target.forge.repo(target.name).readRepository();
  const work = await findWork(target, repository);
  if (work)
    return `${target.name} may hold real work: it has ${work}. Make a new repository with only a README, and name that.`;
  if (isProtected(repository.rules))
    return `${repository.defaultBranch} of ${target.name} has branch rules, and the self-test must push to it. Remove them, or name another repository.`;
  return null;
}

/** What needs no clone is asked first, so that a large repository is not fetched. */
async function findWork(target: Target, repository: Repository): Promise<string | null> {
  let wasUsed = false;
  for await (const one of readNumbered(target.forge.repo(target.name))) {
    if (!one.isOurs) return nameOf(one);
    wasUsed = true;
  }
  if (!wasUsed && repository.recentSubjects.length > MOST_FIRST_COMMITS)
    return `more than ${MOST_FIRST_COMMITS} commits`;
  const file = (await readFiles(target, repository)).find((one) => !one.isOurs && !isFirstFile(one));
  if (file) return FIRST_FILES.test(file.path) ? `a long ${file.path}` : `the file ${file.path}`;
  const ref = (await readRefs(target, repository)).find(({ isOurs }) => !isOurs);
  return ref ? `the ${ref.isTag ? "tag" : "branch"} ${ref.name}` : null;
}

function isFirstFile({ path, bytes }: File): boolean {
  return FIRST_FILES.test(path) && (!/^readme/i.test(path) || bytes <= MOST_README_BYTES);
}

function isProtected(rules: BranchRules): boolean {
  const { requiredChecks, requiredApprovals, requireSignatures, mergeQueue, restricted } = rules;
  return (
    requiredChecks.length + requiredApprovals > 0 || requireSignatures || mergeQueue || Boolean(restricted)
  );
}
