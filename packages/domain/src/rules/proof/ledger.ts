import type { ChangedSpot, Probe } from "./probes";
import type { ProofFinding, ProofReport } from "./report";
import type { InconclusiveCode, ProofTrial } from "./trial";

interface Mark extends ChangedSpot {
  code: "untested" | InconclusiveCode;
  message: string;
}

const keyOf = ({ path, line }: ChangedSpot): string => `${line} ${path}`;

/** What the probes have shown of each changed line. A line with no mark is held by a test. */
export class LineLedger {
  private readonly marks = new Map<string, Mark>();
  private noticed: Probe[] = [];
  /** Whether a test that had loaded failed under some probe. */
  hasEvidence = false;

  /** A line that one probe has shown to be untested needs no other. */
  needs({ spots }: Probe): boolean {
    return spots.some((spot) => this.marks.get(keyOf(spot))?.code !== "untested");
  }

  record(probe: Probe, trial: ProofTrial): void {
    switch (trial.outcome) {
      case "passed":
        return this.mark(probe.spots, "untested", `No test fails when ${probe.action}.`);
      case "failed":
        this.hasEvidence ||= !probe.isBlind;
        return void this.noticed.push(probe);
      case "cannotLoad":
        if (!probe.isOnlyProbe) return void this.noticed.push(probe);
        return this.unknown(probe.spots, "unreached", "undoing this only keeps the tests from loading");
      case "unreached":
        return this.unknown(probe.spots, trial.outcome, trial.reason);
      case "timedOut":
      case "flaky":
        return this.unknown(probe.spots, trial.outcome, `when ${probe.action}, ${trial.reason}`);
    }
  }

  unknown(spots: ChangedSpot[], code: InconclusiveCode, reason: string): void {
    this.mark(spots, code, `Not known to be tested: ${reason}.`);
  }

  /** For when the tests turn out to fail with nothing damaged. */
  distrustFailures(): void {
    for (const { spots } of this.noticed) this.unknown(spots, "flaky", "the tests are not steady");
    this.noticed = [];
    this.hasEvidence = false;
  }

  summary(): Pick<ProofReport, "findings" | "untestedLines" | "unreachedLines"> {
    const marks = [...this.marks.values()].sort((a, b) =>
      a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1,
    );
    const findings: ProofFinding[] = [];
    const counts = { untestedLines: 0, unreachedLines: 0 };
    for (const { code, path, line, lines, message } of marks) {
      counts[code === "untested" ? "untestedLines" : "unreachedLines"] += lines;
      const last = findings.at(-1);
      const continues =
        last?.path === path && last.message === message && (last.endLine ?? last.line) === line - 1;
      if (continues) last.endLine = line;
      else findings.push({ code, path, line, message });
    }
    return { findings, ...counts };
  }

  private mark(spots: ChangedSpot[], code: Mark["code"], message: string): void {
    for (const spot of spots) {
      const earlier = this.marks.get(keyOf(spot));
      if (!earlier || (code === "untested" && earlier.code !== code))
        this.marks.set(keyOf(spot), { ...spot, code, message });
    }
  }
}
