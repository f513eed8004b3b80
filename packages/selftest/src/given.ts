import type { Issue, MergeMethod, PullRequest, Repository } from "@checkweigh/domain";
import type { ForgeRepo } from "@checkweigh/engine";
import { eventually, expectLike, present, sees } from "./expect";
import { filed, titled } from "./marks";
import type { Need } from "./needs";
import type { Scratch } from "./scratch";

/** What a case is given. It may use an optional member of the `Scratch` only if its needs name it. */
export interface Given extends Required<Omit<Scratch, "logins">> {
  logins: Required<Scratch["logins"]>;
  repo: ForgeRepo;
  defaultBranch: string;
  /** One that the repository allows. */
  method: MergeMethod;
  /** The writer's, with the body "First". */
  issue: number;
  /** It does not exist yet. */
  branch: string;
  /** No branch has it yet. */
  file: string;
}

export interface Case {
  name: string;
  needs?: Need[];
  run(given: Given): Promise<void>;
}

/** No issue has this number. */
export const NO_NUMBER = 999_999_999;

/** A forge tries a merge in the background, which takes longer than showing a write. */
const LAGS_TO_TRY_A_MERGE = 6;

/** Files the case's issue. `alter` lets the contract's own tests watch the adapter, or break it. */
export async function prepare(scratch: Scratch, alter = (repo: ForgeRepo) => repo): Promise<Given> {
  const repo = scratch.forge.repo(scratch.name);
  const issue = await scratch.fileIssue(titled("Fix it"), "First");
  const { repository } = await eventually(scratch, () =>
    repo.readIssue(issue, { branch: null, projects: false }),
  );
  return {
    ...(scratch as Given),
    repo: alter(repo),
    defaultBranch: repository.defaultBranch,
    method: methodOf(repository),
    issue,
    branch: `agent001/${issue}`,
    file: filed(`${issue}.txt`),
  };
}

function methodOf({ rules }: Repository): MergeMethod {
  return rules.mergeMethods.includes("squash") ? "squash" : (rules.mergeMethods[0] ?? "merge");
}

export async function readIssue({ repo, issue }: Given, number = issue): Promise<Issue> {
  return (await repo.readIssue(number, { branch: null, projects: false })).issue;
}

export function seesIssue(given: Given, expected: object, number = given.issue): Promise<Issue> {
  return sees(given, () => readIssue(given, number), expected);
}

export async function readPull({ repo, branch }: Given): Promise<PullRequest> {
  return present((await repo.readBranch(branch)).pull, `pull request for ${branch}`);
}

export function seesPull(given: Given, expected: object): Promise<PullRequest> {
  return sees(given, () => readPull(given), expected);
}

export async function headOf({ repo }: Given, branch: string): Promise<string> {
  return present(await repo.readBranchHead(branch), `branch ${branch}`);
}

export async function openPull(
  given: Given,
  { draft = false, body = `Closes #${given.issue}` } = {},
): Promise<PullRequest> {
  const { repo, branch: head, defaultBranch: base } = given;
  const headSha = await given.push(head, { [given.file]: "fixed\n" });
  const number = await repo.openPull({ head, base, title: titled("Fix"), body, draft });
  return seesPull(given, { number, headSha });
}

/** Waits until the forge has tried to merge the pull request's head, which must be other than `formerHead`. */
export function untilTried(given: Given, formerHead?: string): Promise<PullRequest> {
  return eventually({ ...given, lagMs: (given.lagMs ?? 0) * LAGS_TO_TRY_A_MERGE }, async () => {
    const pull = await readPull(given);
    const isTried = pull.mergeState !== "unknown" && pull.mergeState !== "dirty";
    expectLike({ isTried, isNewHead: pull.headSha !== formerHead }, { isTried: true, isNewHead: true });
    return pull;
  });
}
