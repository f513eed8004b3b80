import { counted } from "../../words/text/counted";
import { hasNothingToProve, type ProofFinding, type ProofReport, type ProofVerdict } from "./report";

const VERDICTS: Record<ProofVerdict, string> = {
  failed: "Failed: the change fails its own tests.",
  contested: "Contested: tests that were there before now fail, are gone or are skipped. Read them.",
  proven: "Proven: the tests fail without this change, and pass with it.",
  unproven: "Unproven: nothing shows that this change is needed.",
};

/** A few lines of plain text. Test names are the change's own words: neutralise them before they go to a forge. */
export function summariseProof(report: ProofReport): string[] {
  const { verdict, provingTests, untestedLines, unreachedLines } = report;
  return [
    hasNothingToProve(report)
      ? "Unproven: it changes no code, so there is nothing to prove."
      : VERDICTS[verdict],
    provingTests.length > 0 && `Failing without it: ${provingTests.join(", ")}.`,
    untestedLines > 0 && `No test checks ${counted(untestedLines, "changed line")}.`,
    unreachedLines > 0 && `Nothing is known of ${counted(unreachedLines, "changed line")}.`,
  ].filter((line) => line !== false);
}

/** As compilers print theirs, so that editors and CI systems link it. */
export function describeProofFinding({ code, path, line, endLine, message }: ProofFinding): string {
  const place = path === null ? "" : `${path}:${line}${endLine ? `-${endLine}` : ""}: `;
  return `${place}${code}: ${message}`;
}
