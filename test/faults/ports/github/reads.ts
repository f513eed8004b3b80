import {
  isCiPath,
  NO_CHECK_SIGNS,
  type Blocker,
  type BranchReading,
  type Issue,
  type IssueReading,
  type PullRequest,
  type Repository,
} from "@checkweigh/domain";
import { Gone, type Change, type ForgeReads, type PollWatch } from "@checkweigh/engine";
import { promised } from "../partial";
import { checksOn } from "./checks";
import { MAIN, REPO, type Hub, type Site, type StoredPull, type Version } from "./hub";

export const VERSIONS_LISTED = 30;

/** Each call reads the version that `view` gives it. */
export function reads(hub: Hub, view: () => Version): Partial<ForgeReads> {
  return {
    readIssue: promised((number, { branch }) => readIssue(hub, view().site, number, branch)),
    readBranch: promised((name) => readBranch(hub, view().site, name)),
    readPull: promised((number) => {
      const { site } = view();
      const pull = site.pulls[number];
      if (!pull) throw new Gone(`${REPO} has no pull request #${number}.`);
      return {
        ...readBranch(hub, site, pull.head),
        pull: pullOf(hub, site, pull),
        head: { name: pull.head, isFork: false, isProtected: false },
        author: pull.author,
        createdAt: pull.createdAt,
      };
    }),
    readDiscussion: promised((number) => {
      const { site } = view();
      const discussion = site.discussions[number];
      if (!discussion) throw new Gone(`${REPO} has no discussion #${number}.`);
      return { repository: repositoryOf(hub, site), discussion };
    }),
    readRepository: promised(() => repositoryOf(hub, view().site)),
    readBase: promised((name) => {
      const { site } = view();
      const sha = site.branches[name];
      const { rules, hasCiFiles } = repositoryOf(hub, site);
      return sha ? { name, sha, checks: checksOn(site, sha, null), rules, hasCiFiles } : null;
    }),
    readBranchHead: promised((branch) => view().site.branches[branch] ?? null),
    readLine: promised((branch) => {
      const { site } = view();
      const line = [];
      for (let sha = site.branches[branch]; sha; [sha] = hub.commits.commit(sha).parents)
        line.push({ sha, checks: checksOn(site, sha, null) });
      return line;
    }),
    recentIssues: promised(() => {
      const { site } = view();
      return Object.values(site.issues)
        .map(({ number }) => issueOf(site, number))
        .toReversed();
    }),
    readBody: promised((number) => {
      const { body, versions } = issueOf(view().site, number);
      return { body, versions };
    }),
    readLinked: promised((number) => {
      const { site } = view();
      const pull = site.pulls[number];
      if (pull)
        return {
          ...pull,
          byViewer: pull.author.isViewer,
          versions: [],
          versionsTruncated: false,
          isPull: true,
          earlierComments: 0,
        };
      return { ...issueOf(site, number), isPull: false, earlierComments: 0 };
    }),
    readAccount: promised(() => ({ name: "checkweigh[bot]", email: "checkweigh@example.com" })),
    readPullBody: promised((number) => view().site.pulls[number]?.body ?? ""),
    readJobLog: promised((job) => `Job ${job} exited with 1.`),
    readBlockers: promised((numbers) => {
      const { site } = view();
      return Object.fromEntries(numbers.map((number) => [number, blockersOf(site, number)]));
    }),
    poll: promised((cursor, watch) => poll(hub, view(), cursor, watch)),
  };
}

function blockersOf({ issues }: Site, number: number): Blocker[] {
  return (issues[number]?.blockers ?? []).map((other) => ({
    repo: null,
    number: other,
    state: issues[other]?.state ?? "open",
  }));
}

function issueOf(site: Site, number: number): Issue {
  const issue = site.issues[number];
  if (!issue) throw new Gone(`${REPO} has no issue #${number}.`);
  const children = Object.values(site.issues).filter(({ parent }) => parent === number);
  return {
    ...issue,
    versions: issue.versions.slice(-VERSIONS_LISTED),
    versionsTruncated: issue.versions.length > VERSIONS_LISTED,
    blockedBy: blockersOf(site, number),
    subIssues: children.map((child) => ({ ...child, blockedBy: blockersOf(site, child.number) })),
  };
}

function repositoryOf({ commits }: Hub, site: Site): Repository {
  const { branches, capabilities, hasMergeQueue, requiresSignatures } = site;
  const defaultSha = branches[MAIN] ?? "";
  const files = commits.files(defaultSha);
  return {
    name: REPO,
    defaultBranch: MAIN,
    defaultSha,
    policyText: files[".checkweigh.yml"] ?? null,
    hasCiFiles: Object.keys(files).some(isCiPath),
    baseChecks: checksOn(site, defaultSha, null),
    recentSubjects: [],
    signsOff: false,
    descriptionBecomesCommit: false,
    pullTemplate: null,
    capabilities,
    rules: {
      ...{ requiredChecks: [], requiredApprovals: 0, mergeMethods: ["squash"], mergeQueue: hasMergeQueue },
      ...{ requireUpToDate: false, requireSignatures: requiresSignatures, requireResolvedThreads: false },
    },
  };
}

function pullOf({ commits }: Hub, site: Site, pull: StoredPull): PullRequest {
  const checks = checksOn(site, pull.headSha, pull.updatedAt);
  const isDirty = commits.merge(site.branches[pull.base] ?? "", pull.headSha).conflicts.length > 0;
  return {
    ...pull,
    mergeState: isDirty ? "dirty" : checks.some(({ status }) => status !== "passed") ? "unstable" : "clean",
    checkSigns: { ...NO_CHECK_SIGNS, recentPulls: [{ isSettled: true, ran: site.usualChecks, areas: [""] }] },
    checks,
  };
}

function readBranch(hub: Hub, site: Site, name: string): BranchReading {
  const { commits } = hub;
  const head = site.branches[name];
  const pulls = Object.values(site.pulls).filter((pull) => pull.head === name);
  const pull = pulls.find(({ state }) => state === "open") ?? pulls.at(-1);
  const recent = (head ? commits.ancestry(head) : []).slice(0, 10).map((sha) => commits.commit(sha));
  return {
    repository: repositoryOf(hub, site),
    branch: head ? { name, head: commits.commit(head), recent } : null,
    pull: pull ? pullOf(hub, site, pull) : null,
  };
}

function readIssue(hub: Hub, site: Site, number: number, asked: string | null): IssueReading {
  const name = asked ?? Object.keys(site.branches).find((one) => one.endsWith(`/${number}`)) ?? "";
  return { issue: issueOf(site, number), ...readBranch(hub, site, name) };
}

interface Cursor {
  index: number;
  /** A check or a place in the queue moves no timestamp, so only those of the watched pull requests are noticed. */
  watched: Record<number, string>;
}

function poll(
  hub: Hub,
  { index, site }: Version,
  text: string | null,
  { readyLabel, pulls }: PollWatch,
): { changes: Change[]; cursor: string } {
  const before = text ? (JSON.parse(text) as Cursor) : null;
  const watched = Object.fromEntries(
    pulls.map((number) => {
      const pull = site.pulls[number];
      return [number, JSON.stringify([site.checks[pull?.headSha ?? ""], pull?.isQueued])];
    }),
  );
  const isWanted = (change: Change): boolean => before !== null || change.kind === "comment";
  const ready = Object.values(site.issues).filter(
    ({ state, labels }) => !before && state === "open" && labels.includes(readyLabel),
  );
  const changes: Change[] = [
    ...ready.map(({ number, labels }): Change => ({ kind: "issue", number, labels })),
    ...hub.versions
      .slice((before?.index ?? 0) + 1, index + 1)
      .flatMap((version) => version.changes.filter(isWanted))
      .map((change) =>
        change.kind === "issue" ? { ...change, labels: site.issues[change.number]?.labels ?? [] } : change,
      ),
    ...pulls
      .filter((number) => watched[number] !== before?.watched[number])
      .map((number): Change => ({ kind: "pull", number })),
  ];
  return { changes, cursor: JSON.stringify({ index: Math.max(index, before?.index ?? 0), watched }) };
}
