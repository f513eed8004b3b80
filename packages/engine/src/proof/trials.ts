import {
  confirmedBy,
  elapsed,
  failingIn,
  failsOnlyToLoad,
  hasFailed,
  MINUTE,
  SECOND,
  type FileEdit,
  type Instant,
  type ProofReport,
  type TestCase,
  type ProofTrial,
} from "@checkweigh/domain";
import type { TrialFolder, Worktree } from "../ports/workspace";
import { launchIn } from "../run/scripts";
import type { ProofContext } from "./context";

export interface TrialPlan {
  title: string;
  /** Asked for only if there is time for the trial. */
  edits?: () => FileEdit[];
  commands: string[];
  /** In a new clone that is set up after the edits, and not in the head's folder. */
  isFresh?: boolean;
  /** The time that it must leave for later trials. */
  reserveMs?: number;
}

interface Place {
  worktree: Worktree;
  folder: TrialFolder;
}

const OUT_OF_TIME: ProofTrial = {
  outcome: "unreached",
  reason: "the time for the proof (proof.minutes) ran out",
};

/** A damaged program may never end. It gets this many times what the head's tests took, and a few seconds. */
const SLOWDOWN = 4;
const GRACE_MS = 5 * SECOND;

/** Python would reuse the bytecode of a file that changed within the second and kept its size. */
const ENV = { PYTHONDONTWRITEBYTECODE: "1" };

/** Runs the tests on arrangements of the head's files, one at a time and within the budget. */
export class Trials {
  readonly counts: ProofReport["trials"] = {};
  /** One run of the policy's tests on the head, once they have passed. */
  testRunMs: number | null = null;
  /** What was wrong with the JUnit report of that run. */
  reportProblem: string | null = null;
  /** That run with its checkout and set-up. */
  freshRunMs = 0;
  private home: Place | null = null;
  private readonly began: Instant;

  constructor(private readonly context: ProofContext) {
    this.began = context.clock.now();
  }

  get spentMs(): number {
    return elapsed(this.began, this.context.clock.now());
  }

  /** Sets up the head's folder, which later trials reuse, and runs the policy's tests there. */
  tryHead(): Promise<ProofTrial> {
    const { folder, policy } = this.context;
    const plan = { title: "the head", commands: policy.tests };
    return this.counted(plan, () =>
      this.confirmed(async () => {
        const start = this.spentMs;
        const place = await this.setUp(folder, plan);
        if ("outcome" in place) return place;
        this.home = { ...place, folder: await place.worktree.forTrials() };
        const setUpEnd = this.spentMs;
        const trial = await this.test(this.home, plan);
        if (trial.outcome !== "passed") return trial;
        this.testRunMs = this.spentMs - setUpEnd;
        this.freshRunMs = this.spentMs - start;
        return trial;
      }),
    );
  }

  /** A failure is tried again, to rule out a flake. */
  try(plan: TrialPlan): Promise<ProofTrial> {
    return this.counted(plan, () => this.confirmed(() => this.attempt(plan)));
  }

  tryOnce(plan: TrialPlan): Promise<ProofTrial> {
    return this.counted(plan, () => this.attempt(plan));
  }

  async close(): Promise<void> {
    const { git, folder } = this.context;
    for (const name of [folder, `${folder}-fresh`]) await git.remove(name);
  }

  private async counted(plan: TrialPlan, run: () => Promise<ProofTrial>): Promise<ProofTrial> {
    const { clock, onEntry, signal } = this.context;
    signal.throwIfAborted();
    let trial = OUT_OF_TIME;
    if (this.leftFor(plan) > 0) {
      onEntry({ at: clock.now(), kind: "notice", text: `Trying ${plan.title}.` });
      trial = await run();
      onEntry({ at: clock.now(), kind: "notice", text: `Outcome: ${trial.outcome}.` });
    }
    this.counts[trial.outcome] = (this.counts[trial.outcome] ?? 0) + 1;
    return trial;
  }

  private async confirmed(attempt: () => Promise<ProofTrial>): Promise<ProofTrial> {
    const first = await attempt();
    return hasFailed(first) ? confirmedBy(first, await attempt()) : first;
  }

  private async attempt(plan: TrialPlan): Promise<ProofTrial> {
    if (this.home && !plan.isFresh) {
      await this.home.folder.arrange(plan.edits?.() ?? []);
      return this.test(this.home, plan);
    }
    const place = await this.setUp(`${this.context.folder}-fresh`, plan);
    return "outcome" in place ? place : this.test(place, plan);
  }

  private async setUp(name: string, plan: TrialPlan): Promise<Place | ProofTrial> {
    const { git, head, origin, policy } = this.context;
    await git.remove(name);
    const worktree = await git.checkout(name, { base: head, mergeParent: null, carry: null, origin });
    const folder = await worktree.forTrials();
    if (plan.edits) await folder.arrange(plan.edits());
    for (const command of policy.setup) {
      const end = await this.script(worktree, command, "setup", plan);
      if (end) return hasFailed(end) ? { ...end, outcome: "cannotLoad" } : end;
    }
    return { worktree, folder };
  }

  private async test({ worktree, folder }: Place, plan: TrialPlan): Promise<ProofTrial> {
    const { junit } = this.context.settings;
    // A report that is there already says nothing of this trial.
    if (junit) await folder.takeReport(junit);
    let cases: TestCase[] = [];
    let problem: string | null = null;
    for (const command of plan.commands) {
      const end = await this.script(worktree, command, "tests", plan);
      const report = junit ? await folder.takeReport(junit) : { cases: [] };
      if ("cases" in report) cases = cases.concat(report.cases);
      else problem = report.problem;
      if (end) return hasFailed(end) ? { ...end, failing: failingIn(cases) } : end;
    }
    if (this.testRunMs === null && cases.length === 0) this.reportProblem = problem;
    return { outcome: "passed", cases };
  }

  /** Null if it passed. */
  private async script(
    worktree: Worktree,
    command: string,
    step: "setup" | "tests",
    plan: TrialPlan,
  ): Promise<ProofTrial | null> {
    const { runners, policy, secrets = {}, signal, onEntry } = this.context;
    const usualMs = step === "tests" ? this.testRunMs : null;
    const ownLimitMs = Math.min(
      policy.limits.runMinutes * MINUTE,
      usualMs === null ? Infinity : SLOWDOWN * usualMs + GRACE_MS,
    );
    const timeLimitMs = Math.ceil(Math.min(ownLimitMs, this.leftFor(plan)));
    if (timeLimitMs <= 0) return OUT_OF_TIME;

    const start = this.spentMs;
    const { passed, output, cause } = await runners.script(command, {
      ...launchIn(worktree, policy, signal, onEntry),
      timeLimitMs,
      // A result does not say that its program stalled, so a stall would be taken for a failing test.
      stallLimitMs: timeLimitMs,
      env: { ...ENV, ...policy.env },
      ...(step === "tests" ? { services: policy.services, secrets: {} } : { secrets }),
    });
    signal.throwIfAborted();
    if (passed) return null;
    if (this.spentMs - start >= timeLimitMs) {
      const reason = `the run was stopped after ${Math.round(timeLimitMs / SECOND)} s`;
      return timeLimitMs < ownLimitMs ? OUT_OF_TIME : { outcome: "timedOut", reason };
    }
    const limit = cause?.match(/limits\.\w+/)?.[0];
    if (limit) return { outcome: "timedOut", reason: `the run was stopped at ${limit}` };
    const outcome = failsOnlyToLoad(output) ? "cannotLoad" : "failed";
    return { outcome, command, output: [output, ...worktree.unfetched].join("\n"), failing: [] };
  }

  private leftFor({ reserveMs = 0 }: TrialPlan): number {
    return this.context.settings.minutes * MINUTE - reserveMs - this.spentMs;
  }
}
