import { failingPart } from "../../words/text/log";
import { clip, oneLine, printable } from "../../words/text/neutralise";
import { aboutChange, MOST_NAMED_TESTS, type ProofFinding, type ProofVerdict } from "./report";
import { isContesting } from "./test-changes";
import { hasFailed, type FailedTrial, type ProofTrial } from "./trial";

/** A trial is null where it was not needed or not begun. */
export interface ProofEvidence {
  head: ProofTrial;
  /** The base's tests and test settings on the head's code. */
  baseTests: ProofTrial | null;
  /** The head's tests on the base's code. */
  baseCode: ProofTrial | null;
  /** The head once more, after all other trials. */
  control: ProofTrial | null;
  testFindings: ProofFinding[];
  /** Whether a test that had loaded failed under a mutant or an undone hunk. */
  noticesDamage: boolean;
}

export function judgeProof(evidence: ProofEvidence): { verdict: ProofVerdict; findings: ProofFinding[] } {
  const findings = [...trialFindings(evidence), ...evidence.testFindings];
  if (hasFailed(evidence.head)) return { verdict: "failed", findings };
  if (findings.some(isContesting)) return { verdict: "contested", findings };
  return { verdict: isProven(evidence) ? "proven" : "unproven", findings };
}

/** A control that there was no time for takes nothing from failures that were each seen twice. */
export function isSteady(control: ProofTrial | null): boolean {
  return control === null || control.outcome === "passed" || control.outcome === "unreached";
}

function isProven({ head, baseTests, baseCode, control, noticesDamage }: ProofEvidence): boolean {
  if (head.outcome !== "passed" || !isSteady(control)) return false;
  // Until the base's tests have passed, the change may yet be contested.
  if (baseTests && baseTests.outcome !== "passed") return false;
  return baseCode?.outcome === "failed" || (baseCode?.outcome === "cannotLoad" && noticesDamage);
}

function trialFindings({ head, baseTests, baseCode, control, noticesDamage }: ProofEvidence): ProofFinding[] {
  if (hasFailed(head)) return [aboutChange("headFails", `The head fails. ${describeFailure(head)}`)];
  if (head.outcome !== "passed") return inconclusive("The head's tests", head);

  const findings = [
    ...inconclusive("The base's tests on the head's code", baseTests),
    ...inconclusive("The head's tests on the base's code", baseCode),
    ...inconclusive("The head's tests, run again at the end,", control),
  ];
  const add = (code: ProofFinding["code"], message: string): number =>
    findings.push(aboutChange(code, message));
  if (baseTests && hasFailed(baseTests))
    add("baseTestsFail", `The base's tests fail on the head's code. ${describeFailure(baseTests)}`);
  if (control && hasFailed(control))
    add("flaky", "The head's tests passed at first and failed at the end, so their failures prove nothing.");
  if (baseCode === null) add("passesOnBase", "The change holds no code that a test could show to be needed.");
  if (baseCode?.outcome === "passed") add("passesOnBase", "The head's tests also pass on the base's code.");
  if (baseCode?.outcome === "cannotLoad") {
    const mutants = noticesDamage ? "They do notice" : "They were not seen to notice";
    add(
      "cannotLoad",
      `On the base's code the tests fail only for want of a file or a name. ${mutants} damage to the changed lines.`,
    );
  }
  return findings;
}

function inconclusive(subject: string, trial: ProofTrial | null): ProofFinding[] {
  return trial && "reason" in trial
    ? [aboutChange(trial.outcome, `${subject} show nothing: ${trial.reason}.`)]
    : [];
}

export function namedTests(failing: string[]): string[] {
  return failing.slice(0, MOST_NAMED_TESTS).map((name) => clip(oneLine(name), 200));
}

function describeFailure({ command, output, failing }: FailedTrial): string {
  const names = namedTests(failing);
  const more = failing.length > names.length ? `, and ${failing.length - names.length} more` : "";
  if (names.length > 0) return `Failing: ${names.join(", ")}${more}.`;
  return `The output of \`${clip(oneLine(command), 200)}\` has:\n${printable(failingPart(output, 1600)).trim()}`;
}
