import {
  Refused,
  RepoName,
  type Author,
  type Credential,
  type Forge,
  type ForgeRepo,
} from "@checkweigh/engine";
import { CAPABILITIES } from "./capabilities";
import { createAuth } from "./http/auth";
import { createPacer, unpaced } from "./http/pacer";
import { RepoClient } from "./http/repo-client";
import { Transport } from "./http/transport";
import { poll } from "./poll/poll";
import { readAccount } from "./reads/account";
import { pullReader } from "./reads/any-pull";
import { attachments } from "./reads/attachments";
import { readDiscussion } from "./reads/discussion";
import { readBody, readBranch, readIssue } from "./reads/issue";
import { readJobLog } from "./reads/job-log";
import { readLine } from "./reads/line";
import { readLinked } from "./reads/linked";
import { readBlockers, recentIssues } from "./reads/outlines";
import { readBase, readBranchHead, readRemote, readRepository } from "./reads/repository";
import { readPullBody } from "./reads/pull";
import { readQuotas } from "./reads/quota";
import { createSource, type Source } from "./reads/source";
import { createCommit, moveBranch } from "./writes/git";
import { issueWrites } from "./writes/issues";
import { labelWrites } from "./writes/labels";
import { setProjectField } from "./writes/project";
import { pullWrites } from "./writes/pulls";

export interface GitHubOptions {
  /** `https://api.github.com`, or `https://HOST/api/v3`. */
  apiUrl: string;
  credential: Credential;
  /** Keeps writes, and polls of discussions, within GitHub's secondary limits. */
  pacing: boolean;
}

/** Make one for each process: it holds the tokens, ETags and rate limits. */
export function createGitHub({ apiUrl, credential, pacing }: GitHubOptions): Forge {
  const transport = new Transport(apiUrl);
  const authFor = createAuth(credential, transport);
  const pace = pacing ? createPacer() : unpaced;
  const repos = new Map<string, ForgeRepo>();

  function open(name: string): ForgeRepo {
    if (!RepoName.safeParse(name).success)
      throw new Refused(`"${name}" is not a repository: write owner/name.`);
    const client = new RepoClient(name, transport, authFor(name), pace);
    const repo = operations(createSource(client), transport, pacing);
    repos.set(name.toLowerCase(), repo);
    return repo;
  }
  return { capabilities: CAPABILITIES, repo: (name) => repos.get(name.toLowerCase()) ?? open(name) };
}

function operations(source: Source, transport: Transport, pacing: boolean): ForgeRepo {
  const { rest, graph } = source;
  let account: Author | undefined;
  return {
    readIssue: (number, query) => readIssue(source, number, query),
    readDiscussion: (number) => readDiscussion(source, number),
    readRepository: () => readRepository(source),
    readBranch: (name) => readBranch(source, name),
    readPull: pullReader(source),
    readBase: (name) => readBase(source, name),
    readLine: (branch) => readLine(source, branch),
    readBody: (number) => readBody(source, number),
    readPullBody: (pull) => readPullBody(rest, pull),
    readBranchHead: (branch) => readBranchHead(rest, branch),
    recentIssues: () => recentIssues(graph),
    readBlockers: (numbers) => readBlockers(graph, numbers),
    readLinked: (number) => readLinked(source, number),
    ...attachments(rest, transport.restUrl),
    readJobLog: (jobId) => readJobLog(rest, jobId),
    poll: (cursor, watch) => poll(source, pacing, cursor, watch),
    readQuotas: () => readQuotas(transport, rest.auth),
    readAccount: async () => (account ??= await readAccount(source)),
    remote: () => readRemote(rest),
    ...issueWrites(source),
    ...labelWrites(source),
    ...pullWrites(source),
    setProjectField: (...field) => setProjectField(graph, ...field),
    moveBranch: (branch, from, to) => moveBranch(source, branch, from, to),
    createCommit: (commit) => createCommit(rest, commit),
  };
}
