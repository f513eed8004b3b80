import {
  aboutChange,
  fileRoles,
  firstFindings,
  hasFailed,
  isSteady,
  judgeProof,
  LineLedger,
  namedTests,
  onlyAddsTests,
  planProbes,
  quickCommand,
  readTestChanges,
  testsThatStoppedRunning,
  toBaseCode,
  toBaseTests,
  type FileChange,
  type Probe,
  type ProofEvidence,
  type ProofFinding,
  type ProofReport,
  type ProofTrial,
} from "@checkweigh/domain";
import type { ProofContext, ProofPorts, ProofRequest } from "./context";
import { readChange } from "./read-change";
import { Trials } from "./trials";

/** Tests the tests of one head against its base. Rejects with the signal's reason if it is aborted. */
export async function prove(ports: ProofPorts, request: ProofRequest): Promise<ProofReport> {
  const { proof: settings, tests } = request.policy;
  const context = { ...ports, ...request };
  const roleOf = fileRoles(tests, settings ? settings.testFiles : []);
  if (!settings) return untried(context, roleOf, aboutChange("off", "The policy turns proof off."));
  if (tests.length === 0) {
    const message =
      'The policy has no tests. Add some to .checkweigh.yml on the base, as in tests: ["npm test"].';
    return untried(context, roleOf, aboutChange("noTests", message));
  }
  const trials = new Trials({ ...context, settings });
  try {
    return await new Proof({ ...context, settings }, trials, await readChange(context, roleOf)).run();
  } finally {
    await trials.close();
  }
}

/** Every changed line of code counts as not reached, so that no limit on such lines is met by trying nothing. */
async function untried(
  context: ProofPorts & ProofRequest,
  roleOf: ReturnType<typeof fileRoles>,
  finding: ProofFinding,
): Promise<ProofReport> {
  const { probes, unreachable } = planProbes(await readChange(context, roleOf), context.base);
  const ledger = new LineLedger();
  for (const { spots } of [...probes, ...unreachable]) ledger.unknown(spots, "unreached", "no test was run");
  const { untestedLines, unreachedLines } = ledger.summary();
  const cost = { totalMs: 0, testRunMs: null };
  return {
    verdict: "unproven",
    findings: [finding],
    untestedLines,
    unreachedLines,
    provingTests: [],
    trials: {},
    cost,
  };
}

class Proof {
  private readonly ledger = new LineLedger();
  private readonly notes: ProofFinding[] = [];
  /** They stop at the first that fails, so the quick one saves the rest only where it notices something. */
  private commands: string[];
  /** Whether the tests see an edit only after set-up, as when that compiles the code. */
  private isBuiltBySetUp = false;

  constructor(
    private readonly context: ProofContext,
    private readonly trials: Trials,
    private readonly files: FileChange[],
  ) {
    this.commands = context.policy.tests;
  }

  async run(): Promise<ProofReport> {
    const { ledger, trials } = this;
    const evidence = await this.gather();
    const { verdict, findings } = judgeProof(evidence);
    const lines = ledger.summary();
    const { head, baseCode } = evidence;
    // If the head did not pass, that one finding says it for all lines.
    const ofLines = head.outcome === "passed" ? lines.findings : [];
    return {
      verdict,
      ...lines,
      findings: firstFindings([...findings, ...this.notes, ...ofLines]),
      provingTests:
        baseCode?.outcome === "failed" && isSteady(evidence.control) ? namedTests(baseCode.failing) : [],
      trials: trials.counts,
      cost: { totalMs: trials.spentMs, testRunMs: trials.testRunMs },
    };
  }

  private async gather(): Promise<ProofEvidence> {
    const { ledger, trials, files } = this;
    const changes = readTestChanges(files);
    const { probes, unreachable } = planProbes(files, this.context.base);
    for (const { spots, reason } of unreachable) ledger.unknown(spots, "unreached", reason);

    const head = await trials.tryHead();
    if (head.outcome !== "passed") {
      for (const { spots } of probes) ledger.unknown(spots, "unreached", "the head's tests did not pass");
      const notTried = { baseCode: null, baseTests: null, control: null, noticesDamage: false };
      return { head, testFindings: changes.findings, ...notTried };
    }
    if (trials.reportProblem) this.note(`proof.junit is not used: the report ${trials.reportProblem}.`);
    await this.adoptQuickTests();
    let baseCode = await this.tryBaseCode();
    const baseTests = await this.tryBaseTests();
    await this.probe(probes);
    // Tests that were seen to flake may have failed twice by chance.
    if (trials.counts.flaky && baseCode && hasFailed(baseCode)) baseCode = await this.tryBaseCode();
    const control = await this.tryControl();
    const stopped =
      baseTests?.outcome === "passed" ? testsThatStoppedRunning(baseTests.cases, head.cases, changes) : [];
    const testFindings = [...stopped, ...changes.findings];
    return { head, baseCode, baseTests, control, testFindings, noticesDamage: ledger.hasEvidence };
  }

  private async adoptQuickTests(): Promise<void> {
    const command = quickCommand(this.context.settings.quickTests, this.files);
    if (command === null) return;
    const { outcome } = await this.trials.tryOnce({ title: "proof.quickTests", commands: [command] });
    if (outcome === "passed") this.commands = [command, ...this.commands];
    else this.note("proof.quickTests is not used: it did not pass on the head.");
  }

  private async tryBaseCode(): Promise<ProofTrial | null> {
    const { base, policy } = this.context;
    const edits = toBaseCode(this.files, base);
    if (edits.length === 0) return null;
    const plan = {
      title: "the head's tests on the base's code",
      edits: () => edits,
      commands: this.commands,
    };
    const inPlace = await this.trials.try(plan);
    if (inPlace.outcome !== "passed" || policy.setup.length === 0) return inPlace;
    const fresh = await this.trials.try({ ...plan, title: `${plan.title}, set up afresh`, isFresh: true });
    this.isBuiltBySetUp = fresh.outcome !== "passed";
    return fresh;
  }

  private async tryBaseTests(): Promise<ProofTrial | null> {
    const { base, policy } = this.context;
    const edits = toBaseTests(this.files, base);
    if (edits.length === 0) return null;
    const plan = { edits: () => edits, commands: policy.tests, isFresh: this.isBuiltBySetUp };
    const trial = await this.trials.try({ ...plan, title: "the base's tests on the head's code" });
    if (!hasFailed(trial) || !onlyAddsTests(this.files)) return trial;
    // Before a project's first test, its test command fails for want of one. That contests nothing.
    const whole = [...edits, ...toBaseCode(this.files, base)];
    return hasFailed(await this.trials.try({ ...plan, edits: () => whole, title: "the base" }))
      ? null
      : trial;
  }

  private async probe(probes: Probe[]): Promise<void> {
    const { ledger, trials, commands, isBuiltBySetUp } = this;
    const hasSetUp = this.context.policy.setup.length > 0;
    // Leaves room for the control.
    const reserveMs = 2 * (isBuiltBySetUp ? trials.freshRunMs : (trials.testRunMs ?? 0));
    for (const probe of probes) {
      if (!ledger.needs(probe)) continue;
      const [{ path, line } = { path: "", line: 0 }] = probe.spots;
      const title = `${path}:${line}, where ${probe.action}`;
      const isFresh = isBuiltBySetUp || (hasSetUp && probe.needsSetUp);
      ledger.record(probe, await trials.try({ title, edits: probe.edits, commands, isFresh, reserveMs }));
    }
  }

  /** Failures count only if the head still passes after them: a test may be flaky, or a mutant may have spoilt the folder. */
  private async tryControl(): Promise<ProofTrial | null> {
    const { trials, commands, isBuiltBySetUp: isFresh } = this;
    if (!trials.counts.failed && !trials.counts.cannotLoad) return null;
    const control = await trials.tryOnce({ title: "the head again", commands, isFresh });
    if (!isSteady(control)) this.ledger.distrustFailures();
    return control;
  }

  private note(message: string): void {
    this.notes.push(aboutChange("settingUnusable", message));
  }
}
