import { FEATURE_NAMES, type Feature } from "@checkweigh/domain";
import { Refused, RepoName, type Forge, type ForgeRepo } from "@checkweigh/engine";
import { CAPABILITIES } from "./capabilities";
import { Client } from "./http/client";
import { RepoApi } from "./http/repo-api";
import { PullData } from "./http/shapes";
import { poll } from "./poll/poll";
import { readAccount, readRemote } from "./reads/account";
import { attachments } from "./reads/attachments";
import { readBlockers } from "./reads/blockers";
import { readBranch, readIssue, readPull } from "./reads/branch";
import { findIssue, readLinked, recentIssues, textOf } from "./reads/issue";
import { readJobLog } from "./reads/job-log";
import { readBase, readLine, readRepository } from "./reads/repository";
import { Source } from "./reads/source";
import { issueWrites } from "./writes/issues";
import { mergeWrites } from "./writes/merge";
import { moveBranch } from "./writes/move-branch";
import { pullWrites } from "./writes/pulls";

/** The functions are called whenever their answer is needed, since set-up changes it while the process runs. */
export interface GiteaOptions {
  /** The server's root. */
  url: string;
  token: () => string | null;
  /** The logins that count as writers in an organization's repositories. */
  writers: () => string[];
}

/** Make one for each process: it remembers what cannot change. */
export function createGitea({ url, token, writers }: GiteaOptions): Forge {
  const client = new Client(url, token);
  const repos = new Map<string, ForgeRepo>();
  return {
    capabilities: CAPABILITIES,
    mergesCollide: true,
    repo(name) {
      if (!RepoName.safeParse(name).success)
        throw new Refused(`"${name}" is not a repository: write owner/name.`);
      const repo =
        repos.get(name.toLowerCase()) ?? operations(new Source(new RepoApi(client, name), writers));
      repos.set(name.toLowerCase(), repo);
      return repo;
    },
  };
}

function lacking(feature: Feature): () => Promise<never> {
  return () => Promise.reject(new Refused(`Gitea has no ${FEATURE_NAMES[feature]}.`));
}

function operations(source: Source): ForgeRepo {
  const { api, git } = source;
  return {
    readIssue: async (number, query) => readIssue(await source.look(), number, query),
    readRepository: async () => readRepository(await source.look()),
    readBranch: async (name) => readBranch(await source.look(), name),
    readPull: async (number) => readPull(await source.look(), number),
    readBase: async (name) => readBase(await source.look(), name),
    readLine: (branch) => readLine(source, branch),
    async readBody(number) {
      const look = await source.look();
      return { body: textOf(look, await findIssue(look, number)).body, versions: [] };
    },
    readPullBody: async (pull) => (await api.get(`/pulls/${pull}`, PullData)).body,
    readBranchHead: (branch) => git.head(branch),
    recentIssues: async () => recentIssues(await source.look()),
    readBlockers: (numbers) => readBlockers(api, numbers),
    readLinked: async (number) => readLinked(await source.look(), number),
    ...attachments(api),
    readJobLog: (job) => readJobLog(api, job),
    poll: (cursor, watch) => poll(source, cursor, watch),
    readQuotas: () => Promise.resolve([]),
    readAccount: () => readAccount(api.client),
    remote: () => readRemote(api),

    ...issueWrites(source),
    ...pullWrites(source),
    ...mergeWrites(source),
    moveBranch: (branch, from, to) => moveBranch(source, branch, from, to),

    readDiscussion: lacking("discussions"),
    commentOnDiscussion: lacking("discussions"),
    setProjectField: lacking("projects"),
    createCommit: lacking("apiCommits"),
    rerunFailedJobs: lacking("rerun"),
    enqueue: lacking("queue"),
    dequeue: lacking("queue"),
  };
}
