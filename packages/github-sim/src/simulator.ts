import { once } from "node:events";
import type { Server } from "node:http";
import { resolve } from "node:path";
import { ensureApp, expireInstallationTokens, installApp, uninstallApp } from "./accounts/app";
import { addUser, MAINTAINER } from "./accounts/users";
import { upload, type UploadOptions } from "./attachments/uploads";
import { registerOAuthClient } from "./browser/oauth";
import { addJob, findWorkflow, queueWorkflow } from "./checks/dispatch";
import { repositoryTests } from "./checks/repository-tests";
import { CiRunner, type Ci } from "./checks/runner";
import { createClient, type SimClient } from "./client";
import type { Calls } from "./http/calls";
import type { Exchange } from "./http/exchange";
import type { Fault, InjectedFault } from "./http/faults";
import { Gateway } from "./http/gateway";
import { RateLimiter, type RateLimits } from "./http/rate-limits";
import { listen } from "./http/server";
import { createProject, type ProjectOptions } from "./projects/boards";
import { dequeue, type DequeueReason } from "./pulls/dequeue";
import { advanceQueue, queueOf } from "./pulls/queue";
import { commitFiles, type Files } from "./repos/commits";
import { createRepo, type RepoOptions } from "./repos/lifecycle";
import { branchSha, findRepo, repoOf, resolveCommit } from "./repos/lookup";
import { checkRefName } from "./repos/push-rules";
import { moveRef } from "./repos/refs";
import { Hub } from "./state/hub";
import type { App, Conclusion, OAuthClient, Repo, Role, Rules, Token, Webhook } from "./state/records";
import { found } from "./state/refusal";
import { changeSettings, type Scope } from "./state/scope";
import { WebhookSender, type Delivery } from "./webhooks/sender";

export interface SimOptions {
  /** Holds the state. Starting again on the same folder resumes. */
  dir: string;
  /** A free port by default. */
  port?: number;
  /** Off by default; `true` gives GitHub's own limits. */
  rateLimits?: RateLimits | boolean;
  /** By default, the `tests` of each commit's `.checkweigh.yml`. */
  ci?: Ci;
}

export interface CommitOptions {
  /** The default branch if omitted. A new branch starts from it. */
  branch?: string;
  files: Files;
  message?: string;
  login?: string;
  signed?: boolean;
}

const MERGE_QUEUE_BOT = "github-merge-queue[bot]";

export async function startGitHubSim(options: SimOptions): Promise<GitHubSim> {
  const sim = new GitHubSim(options);
  await sim.start(options.port ?? 0);
  return sim;
}

export class GitHubSim {
  /** The token of `maintainer`, an admin. */
  readonly token: string;
  readonly calls: Calls;
  private readonly hub: Hub;
  private readonly gateway: Gateway;
  private readonly runner: CiRunner;
  private readonly sender: WebhookSender;
  private readonly limiter = new RateLimiter();
  private server?: Server;

  constructor({ dir, rateLimits = false, ci = repositoryTests() }: SimOptions) {
    this.hub = new Hub(resolve(dir));
    this.sender = new WebhookSender(this.hub);
    this.runner = new CiRunner(this.hub, ci);
    this.gateway = new Gateway(this.hub, { limiter: this.limiter });
    this.calls = this.gateway.calls;
    this.token = this.addUser(MAINTAINER, "admin");
    this.limiter.configure(rateLimits);
    this.hub.onEffect((effect) => {
      // Deferred, so that CI for the same transaction has started first.
      if (effect.kind === "queue")
        queueMicrotask(() =>
          this.hub.transact(MERGE_QUEUE_BOT, (scope) => advanceQueue(scope, repoOf(scope, effect))),
        );
    });
  }

  async start(port: number): Promise<void> {
    const { server, origin } = await listen(port, (incoming) => this.gateway.answer(incoming));
    this.server = server;
    this.hub.origin = origin;
    this.runner.resume();
    this.act((scope) =>
      scope.db.repos.all().forEach(({ id }) => scope.afterCommit({ kind: "queue", repoId: id })),
    );
  }

  /** `http://127.0.0.1:PORT` */
  get url(): string {
    return this.hub.origin;
  }

  /** The REST base. */
  get apiUrl(): string {
    return `${this.url}/api/v3`;
  }

  /** The latest webhook deliveries, oldest first. */
  get deliveries(): readonly Delivery[] {
    return this.sender.deliveries;
  }

  as(token = this.token): SimClient {
    return createClient(this.url, token);
  }

  /** Returns the user's token. For a login that exists, it sets the role and returns the same token. */
  addUser(login: string, role: Role): string {
    return this.act((scope) => addUser(scope, login, role));
  }

  /** Says what a user's token was not granted. */
  limitToken(token: string, lacks: Token["lacks"]): void {
    this.act(({ db }) =>
      db.tokens.set(token, { ...found(db.tokens.get(token), "There is no such token."), lacks }),
    );
  }

  setLazyMergeability(lazyMergeability: boolean): void {
    this.act((scope) => changeSettings(scope, { lazyMergeability }));
  }

  revokeToken(token: string): void {
    this.act(({ db }) => db.tokens.delete(token));
  }

  /** The App, which is made and installed on every repository at the first call. */
  app(): App {
    return this.act(ensureApp);
  }

  /** Registers the one OAuth client, in place of any that a manifest made. */
  oauthClient(callbackUrl: string): OAuthClient {
    return this.act((scope) => registerOAuthClient(scope, [callbackUrl]));
  }

  setAppInstalled(installed: boolean): void {
    this.app();
    this.act(installed ? installApp : uninstallApp);
  }

  expireInstallationTokens(): void {
    this.act(expireInstallationTokens);
  }

  createRepo(options: RepoOptions): void {
    this.act((scope) => createRepo(scope, options));
  }

  hasRepo(name: string): boolean {
    return findRepo(this.hub, name) !== undefined;
  }

  cloneUrl(name: string, token = this.token): string {
    return `${this.url.replace("//", `//x-access-token:${token}@`)}/${name}.git`;
  }

  /** A person's push, which passes any rule. Returns the new commit. */
  commit(
    name: string,
    { branch, files, message = "Update files", login = MAINTAINER, signed = false }: CommitOptions,
  ): string {
    return this.hub.transact(login, (scope) => {
      const repo = this.repo(name);
      const target = branch ?? repo.defaultBranch;
      checkRefName(scope, repo, `refs/heads/${target}`);
      const parent = branchSha(scope, repo.id, target) ?? branchSha(scope, repo.id, repo.defaultBranch);
      const sha = commitFiles(scope, repo, { parent, files, message, signed });
      moveRef(scope, repo, `refs/heads/${target}`, sha);
      return sha;
    });
  }

  /** A file's text at a branch or commit, or null if there is none. */
  readFile(name: string, path: string, ref = "HEAD"): string | null {
    return this.act((scope) => {
      const repo = this.repo(name);
      const commit = resolveCommit(scope, repo, ref);
      return commit ? scope.git(repo.id).readFile(commit, path) : null;
    });
  }

  /** A file dropped into GitHub's editor. Returns its address, to put in a text. */
  upload(content: Uint8Array, options: UploadOptions = {}): string {
    return this.act((scope) => upload(scope, content, options));
  }

  setRules(name: string, rules: Rules | null): void {
    this.changeRepo(name, { rules: structuredClone(rules) });
  }

  /** While the queue is held, pull requests join it and stay there. */
  holdMergeQueue(name: string, held = true): void {
    this.changeRepo(name, { queueHeld: held });
  }

  ejectFromMergeQueue(name: string, number: number, reason: DequeueReason = "CI_FAILURE"): void {
    this.hub.transact(MERGE_QUEUE_BOT, (scope) => {
      const queued = queueOf(scope, this.repo(name)).find(({ issue }) => issue.number === number);
      dequeue(scope, found(queued, `${name}#${number} is not in the merge queue.`).issue, reason);
    });
  }

  createProject(options: ProjectOptions): { number: number } {
    return { number: this.act((scope) => createProject(scope, options)).number };
  }

  setWebhook(webhook: Webhook | null): void {
    if (webhook && !(URL.canParse(webhook.url) && webhook.url.startsWith("http://")))
      throw new Error(`Cannot deliver webhooks to "${webhook.url}": give an http:// URL.`);
    this.act((scope) => changeSettings(scope, { webhook: webhook ? { ...webhook } : undefined }));
  }

  /** Queues a run of another workflow on a branch's head. Returns the run's id. */
  queueWorkflow(name: string, { branch, workflow }: { branch: string; workflow: string }): number {
    return this.act((scope) => {
      const { id } = this.repo(name);
      const sha = found(branchSha(scope, id, branch), `${name} has no branch ${branch}.`);
      return queueWorkflow(scope, id, { sha, branch, name: workflow });
    });
  }

  /** Ends a queued run with these jobs, given by name. */
  finishWorkflow(name: string, runId: number, jobs: Record<string, Conclusion>): void {
    this.act((scope) => {
      const workflow = findWorkflow(scope, this.repo(name).id, runId);
      for (const [job, conclusion] of Object.entries(jobs)) addJob(scope, workflow, job, { conclusion });
    });
  }

  setCi(ci: Ci): void {
    this.runner.ci = ci;
  }

  setRateLimits(limits: RateLimits | boolean): void {
    this.limiter.configure(limits);
  }

  inject(fault: Fault): InjectedFault {
    return this.gateway.faults.inject(fault);
  }

  clearFaults(): void {
    this.gateway.faults.clear();
  }

  /** Calls `listener` with each request and its reply, until the returned function is called. */
  onExchange(listener: (exchange: Exchange) => void): () => void {
    this.gateway.listeners.add(listener);
    return () => void this.gateway.listeners.delete(listener);
  }

  /** Resolves once no CI is running and no webhook is on its way. */
  async idle(): Promise<void> {
    const busy = () => [...this.runner.busy, ...this.sender.busy];
    do await Promise.all(busy());
    while (busy().length > 0);
  }

  async close(): Promise<void> {
    const closed = this.server?.listening ? once(this.server.close(), "close") : undefined;
    this.server?.closeAllConnections();
    this.gateway.close();
    await Promise.all([closed, this.runner.stop()]);
    this.sender.stop();
  }

  private act<T>(work: (scope: Scope) => T): T {
    return this.hub.transact(MAINTAINER, work);
  }

  private repo(name: string): Repo {
    return found(findRepo(this.hub, name), `The simulator has no repository ${name}. Call createRepo first.`);
  }

  private changeRepo(name: string, change: Partial<Repo>): void {
    this.act((scope) => {
      const repo = Object.assign(this.repo(name), change);
      scope.db.repos.set(repo.id, repo);
      scope.afterCommit({ kind: "queue", repoId: repo.id });
    });
  }
}
