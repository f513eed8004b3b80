import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ACTIONS_BOT } from "../accounts/users";
import { fullName, repoOf } from "../repos/lookup";
import type { Hub } from "../state/hub";
import type { CiRequest, Conclusion } from "../state/records";
import { updateRun } from "./reporting";
import { openJobs } from "./requests";
import { checksKey, checksOf } from "./results";

export interface CiJob {
  /** `owner/name` */
  repo: string;
  sha: string;
  branch: string;
  /** 1, and one more with each re-run. */
  attempt: number;
  /** The bare repository. */
  gitDir: string;
  /** Where it is cloned from. */
  url: string;
  /** Every repository of the simulator, by that address. */
  gitDirs: Record<string, string>;
  readFile(path: string): string | null;
}

export interface CiResult {
  conclusion?: Conclusion;
  log?: string;
}

export interface CiCheck extends CiResult {
  name: string;
  delayMs?: number;
  /** Its failure shows on the job, and does not fail the workflow run. */
  continueOnError?: boolean;
  /** Stays in progress until someone completes the check run over REST. */
  pending?: boolean;
  /** Finds the result while the check shows as in progress. */
  run?: (signal: AbortSignal) => Promise<CiResult>;
}

export type Ci = (job: CiJob) => CiCheck[] | Promise<CiCheck[]>;

/** Turns stored CI requests into Actions-style jobs. */
export class CiRunner {
  private readonly stopping = new AbortController();
  private readonly running = new Set<Promise<void>>();

  constructor(
    private readonly hub: Hub,
    public ci: Ci,
  ) {
    setMaxListeners(0, this.stopping.signal);
    hub.onEffect((effect) => {
      const request = effect.kind === "ci" && hub.db.ciRequests.get(effect.key);
      if (request) this.start(request);
    });
  }

  resume(): void {
    for (const request of this.hub.db.ciRequests.all()) this.start(request);
  }

  get busy(): Promise<void>[] {
    return [...this.running];
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running);
  }

  private start(request: CiRequest): void {
    const work = this.run(request).finally(() => this.running.delete(work));
    this.running.add(work);
  }

  private async run(request: CiRequest): Promise<void> {
    const planned = this.plan(request);
    // A plan that is ready at once shows its checks before the push is answered.
    const checks = Array.isArray(planned) ? planned : await this.untilStopped(planned);
    if (!checks) return;
    const names = request.only ?? checks.map((check) => check.name);
    const jobs =
      names.length > 0 ? this.hub.transact(ACTIONS_BOT, (scope) => openJobs(scope, request, names)) : [];
    const unfinished = jobs.filter((job) => job.status !== "completed");
    await Promise.all(
      unfinished.map(({ id, name }) =>
        this.finish(
          request,
          id,
          checks.find((check) => check.name === name) ?? { name, conclusion: "skipped" },
        ),
      ),
    );
    if (this.stopping.signal.aborted) return;
    this.hub.transact(ACTIONS_BOT, (scope) => {
      const key = checksKey(request.repoId, request.sha);
      if (scope.db.ciRequests.get(key)?.attempt === request.attempt) scope.db.ciRequests.delete(key);
      scope.afterCommit({ kind: "queue", repoId: request.repoId });
    });
  }

  private plan({ repoId, sha, branch, attempt }: CiRequest): CiCheck[] | Promise<CiCheck[]> {
    const store = this.hub.git(repoId);
    const repo = fullName(repoOf(this.hub, { repoId }));
    const urlOf = (name: string) => `${this.hub.origin}/${name}.git`;
    const broken = (error: unknown) => [{ name: "ci", ...crashed(error) }];
    try {
      const checks = this.ci({
        repo,
        sha,
        branch,
        attempt,
        gitDir: store.dir,
        url: urlOf(repo),
        gitDirs: Object.fromEntries(
          this.hub.db.repos.all().map((one) => [urlOf(fullName(one)), this.hub.git(one.id).dir]),
        ),
        readFile: (path) => store.readFile(sha, path),
      });
      return Array.isArray(checks) ? checks : checks.catch(broken);
    } catch (error) {
      return broken(error);
    }
  }

  private async finish({ repoId, sha }: CiRequest, runId: number, check: CiCheck): Promise<void> {
    if (check.pending) return;
    const { signal } = this.stopping;
    if (check.delayMs) await sleep(check.delayMs, undefined, { signal }).catch(() => undefined);
    const { conclusion = "success", log = "" } =
      check.run && !signal.aborted ? await check.run(signal).catch(crashed) : check;
    if (signal.aborted) return;
    this.hub.transact(ACTIONS_BOT, (scope) => {
      const checks = checksOf(scope, repoId, sha);
      const run = checks.runs.find(({ id }) => id === runId);
      if (run?.job && !run.conclusion)
        updateRun(scope, checks, run, {
          conclusion,
          job: { ...run.job, log, continuesOnError: check.continueOnError },
        });
    });
  }

  private untilStopped<T>(work: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve) => {
      const { signal } = this.stopping;
      const giveUp = () => resolve(undefined);
      signal.addEventListener("abort", giveUp, { once: true });
      void work.then(resolve).finally(() => signal.removeEventListener("abort", giveUp));
    });
  }
}

function crashed(error: unknown): Required<CiResult> {
  return { conclusion: "failure", log: `##[error]${String(error)}` };
}
