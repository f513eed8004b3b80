import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "../../usage-error";
import { parseItem } from "../arguments";
import { chosenRepo, type Context } from "../commands/context";
import type { HandedIn, Popped, Queued } from "../server/replies";
import { counted, table } from "../terminal/text";
import {
  currentWork,
  fetchBranch,
  git,
  hasUncommittedChanges,
  originRepo,
  tryGit,
  untrackedFiles,
} from "./clone";
import { takeEdits } from "./edits";

const BRANCH_TRIES = 60;
const FILES_NAMED = 20;

async function repoOf({ server, options }: Context): Promise<string> {
  return chosenRepo(server, options.repo ?? (await originRepo()));
}

export async function peek(context: Context): Promise<number> {
  const { issues } = await context.server.call<{ issues: Queued[] }>(
    "GET",
    `/repos/${await repoOf(context)}/queue`,
  );
  context.show(issues, () =>
    issues.length > 0
      ? table(issues.map(({ issue, title }) => [`#${issue}`, title]))
      : ["The queue is empty."],
  );
  return issues.length > 0 ? 0 : 1;
}

export async function pop(context: Context): Promise<void> {
  const { server, args, show } = context;
  // Checked first, so that no issue is taken that cannot then be checked out.
  await git("remote", "get-url", "origin");
  if (await hasUncommittedChanges())
    throw new UsageError("This clone has uncommitted changes. Commit or stash them first.");
  const named = args[0] === undefined ? undefined : parseItem(args[0]);
  const repo = await repoOf(context);
  if (named?.repo && named.repo.toLowerCase() !== repo.toLowerCase())
    throw new UsageError(
      `That issue is in ${named.repo}, and this clone is taken for ${repo}. Run pop in a clone of ${named.repo}.`,
    );
  const body = { issue: named?.number };
  const popped = await server.call<Popped>("POST", `/repos/${repo}/queue/pop`, { body });
  const { issue, title, url, branch, agent, feedback } = popped;

  for (let tries = 1; !(await fetchBranch(branch)); tries += 1) {
    if (tries === BRANCH_TRIES) {
      throw new UsageError(
        `#${issue} is yours, but ${branch} cannot be fetched yet. See checkweigh status, then run checkweigh pop ${issue}.`,
      );
    }
    await sleep(500);
  }
  const isKnown = (await tryGit("rev-parse", "--verify", `refs/heads/${branch}`)).ok;
  await (isKnown ? git("switch", branch) : git("switch", "--create", branch, `origin/${branch}`));
  // Returned work may have gained commits. If this clone has others, that is for the person to sort out.
  if (isKnown) await tryGit("merge", "--ff-only", `origin/${branch}`);
  const edits = popped.edits && (await takeEdits(popped.edits, branch, issue));
  show({ ...popped, edits }, () => [
    `#${issue} ${title}`,
    url,
    ...feedback,
    ...(edits ? [edits.message] : []),
    `You are ${agent}, on ${branch}. Commit your work, then run checkweigh land.`,
  ]);
}

export async function land(context: Context): Promise<number> {
  const work = await currentWork();
  if (!work)
    throw new UsageError(
      "This is not an issue's branch, which is named like agent901/123. Take one with checkweigh pop.",
    );
  if (await hasUncommittedChanges())
    throw new UsageError("There are uncommitted changes. Commit or stash them first.");
  const { branch, issue } = work;
  const repo = await repoOf(context);

  const path = `/items/${repo}/${issue}/land`;
  // Asked first, so that nothing is pushed to a branch that is someone else's, or has merged and gone.
  await context.server.call("POST", `${path}?dryRun=true`);
  const leftOut = await warnOfUntracked();
  const pushed = await pushWork(branch);
  const { base, ...reply } = await context.server.call<HandedIn>("POST", path);
  const findings = [...leftOut, ...pushed, ...reply.findings];
  const needsApproval = findings.some(
    ({ code, risk }) => code === "noCommits" && risk !== "safe" && risk !== "low",
  );
  if (reply.isHandedIn && !needsApproval) findings.push(...(await returnTo(base)));
  const verdict = needsApproval
    ? `#${issue} waits for approval in the inbox.`
    : `#${issue} is handed in. Checkweigh takes it from here.`;
  context.show({ repo, issue, ...reply, findings }, () => [
    ...table(findings.map(({ risk, message }) => [risk, message])),
    reply.isHandedIn ? verdict : `#${issue} is not handed in.`,
  ]);
  return reply.isHandedIn ? 0 : 1;
}

async function warnOfUntracked(): Promise<HandedIn["findings"]> {
  const files = await untrackedFiles();
  if (files.length === 0) return [];
  const more = files.length > FILES_NAMED ? `, and ${files.length - FILES_NAMED} more` : "";
  const message = `These untracked files are left out: ${files.slice(0, FILES_NAMED).join(", ")}${more}. If they belong to the work, commit and push them on its branch.`;
  return [{ code: "untrackedFiles", risk: "low", message }];
}

/** The work is handed in by now, so a clone that cannot switch is a finding and no failure. */
async function returnTo(base: string): Promise<HandedIn["findings"]> {
  const isKnown = (await tryGit("rev-parse", "--verify", `refs/heads/${base}`)).ok;
  if (!isKnown) await fetchBranch(base);
  const { ok, text } = await tryGit("switch", ...(isKnown ? [base] : ["--create", base, `origin/${base}`]));
  return ok ? [] : [{ code: "notSwitched", risk: "low", message: `Could not switch to ${base}: ${text}` }];
}

/** Pushes the commits, or the whole branch, that the remote lacks, and reports that as a finding. */
async function pushWork(branch: string): Promise<HandedIn["findings"]> {
  const exists = await fetchBranch(branch);
  const count = exists ? Number(await git("rev-list", "--count", `origin/${branch}..HEAD`)) : 0;
  if (exists && count === 0) return [];
  await git("push", "--quiet", "origin", `HEAD:refs/heads/${branch}`);
  return [
    exists
      ? {
          code: "unpushedCommits",
          risk: "low",
          message: `Pushed ${counted(count, "commit")} that the remote did not have.`,
        }
      : {
          code: "branchMissing",
          risk: "low",
          message: `${branch} was missing on the remote, and is pushed again.`,
        },
  ];
}
