import {
  baselineSubject,
  hashOf,
  repoId,
  repoStream,
  type Policy,
  type Repository,
  type TranscriptEntry,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import { send } from "../log/send";
import type { Runners } from "../ports/runners";
import { pause } from "../repo/pause";
import { describeFailure, launchIn, runScripts, runTests } from "./scripts";

export const BASELINE_WORKTREE = "baseline";

export function scriptsOf({ setup, tests, baseline }: Policy): string | null {
  return baseline && setup.length + tests.length > 0 ? hashOf([setup, tests]).slice(0, 16) : null;
}

interface BaselineRequest {
  repo: string;
  repository: Repository;
  policy: Policy;
  runners: Runners;
  secrets: Record<string, string>;
  signal: AbortSignal;
  onEntry(entry: TranscriptEntry): void;
}

/** Tries set-up and tests on the default branch before any money is spent, once for each version of them. */
export class Baselines {
  private readonly trying = new Map<string, Promise<string | null>>();

  constructor(private readonly engine: Engine) {}

  /** Why a run may not begin; null if it may. */
  check(trial: BaselineRequest): Promise<string | null> {
    const underWay =
      this.trying.get(trial.repo) ?? this.tryOut(trial).finally(() => this.trying.delete(trial.repo));
    this.trying.set(trial.repo, underWay);
    return underWay;
  }

  private async tryOut(trial: BaselineRequest): Promise<string | null> {
    const { repo, repository, policy, runners, secrets, signal, onEntry } = trial;
    const { engine } = this;
    const scripts = scriptsOf(policy);
    const { state } = await engine.store.load(repoStream, repoId(repo));
    if (state.pause) return state.pause.message;
    if (!scripts || state.baseline === scripts) return null;

    const git = gitOf(engine, repo);
    const { defaultBranch: branch, defaultSha: base } = repository;
    const origin = await git.origin({ name: branch, sha: base });
    // A trial that was cut short may have left ignored files.
    await git.remove(BASELINE_WORKTREE);
    const launch = launchIn(
      await git.checkout(BASELINE_WORKTREE, { base, mergeParent: null, carry: null, origin, branch }),
      policy,
      signal,
      onEntry,
    );
    const failure =
      describeFailure(await runScripts(runners, policy.setup, launch, secrets)) ??
      describeFailure(await runTests(runners, policy, launch));
    await git.remove(BASELINE_WORKTREE);
    if (signal.aborted) return "Trying the default branch was cancelled.";
    if (!failure) {
      await send(engine, repoStream, repoId(repo), { type: "passBaseline", scripts });
      return null;
    }
    const message = `Before any agent ran, on ${repository.defaultBranch}, ${failure}`;
    await pause(engine, repo, {
      cause: "baseline",
      message,
      subject: baselineSubject(scripts, repository.defaultSha),
    });
    return message;
  }
}
