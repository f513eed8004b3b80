/** Why a trial showed nothing. */
export type InconclusiveCode = "timedOut" | "flaky" | "unreached";

/** One entry of a JUnit report. */
export interface TestCase {
  name: string;
  /** Its class or suite, if the report names one. */
  group: string;
  status: "passed" | "failed" | "skipped";
}

/** A run of the tests on one arrangement of the files. */
export type ProofTrial =
  | { outcome: "passed"; cases: TestCase[] }
  | { outcome: "failed" | "cannotLoad"; command: string; output: string; failing: string[] }
  | { outcome: InconclusiveCode; reason: string };

export type TrialOutcome = ProofTrial["outcome"];
export type FailedTrial = Extract<ProofTrial, { failing: string[] }>;

export function hasFailed(trial: ProofTrial): trial is FailedTrial {
  return trial.outcome === "failed" || trial.outcome === "cannotLoad";
}

/** What interpreters and compilers print when a file or a name is missing, or the code does not parse. */
const LOAD_ERRORS = [
  /Cannot find (?:module|package)|ERR_MODULE_NOT_FOUND|does not provide an export named/,
  /Failed to (?:load url|resolve import)|is not a (?:function|constructor)|error TS\d/,
  /\b(?:Import|ModuleNotFound|Name|Reference|Syntax|Indentation|Load|NoMethod)Error\b/,
  /AttributeError: (?:module|type object|'\w{1,200}' object) /,
  /\[(?:build|setup) failed\]|could not compile|cannot find symbol|COMPILATION ERROR|error CS\d/,
  /undefined reference to|implicit declaration of|Call to undefined (?:function|method)/,
  /: (?:command )?not found$|No such file or directory|: cannot open |[Ss]yntax error/m,
];
const FAILED_ASSERTION =
  /\bAssertionError\b|ERR_ASSERTION|^E {1,20}assert |^ {1,20}operator: \w|\bexpect\(received\)|^--- FAIL: /m;

/** A judgement from the output alone. A wrong yes only makes the verdict ask for more evidence. */
export function failsOnlyToLoad(output: string): boolean {
  return LOAD_ERRORS.some((pattern) => pattern.test(output)) && !FAILED_ASSERTION.test(output);
}

export function failingIn(cases: TestCase[]): string[] {
  return cases.filter(({ status }) => status === "failed").map(fullNameOf);
}

export function fullNameOf({ group, name }: TestCase): string {
  return group && !name.startsWith(group) ? `${group} > ${name}` : name;
}

/** A failure counts only if it happens again, and in one of the same tests where those are known. */
export function confirmedBy(first: FailedTrial, second: ProofTrial): ProofTrial {
  if (second.outcome === "passed") return { outcome: "flaky", reason: "the tests failed, and then passed" };
  if (!hasFailed(second)) return second;
  const again = new Set(second.failing);
  const failing = first.failing.filter((name) => again.has(name));
  if (failing.length === 0 && first.failing.length > 0 && again.size > 0)
    return { outcome: "flaky", reason: "other tests failed the second time" };
  return { ...(second.outcome === "cannotLoad" ? second : first), failing };
}
