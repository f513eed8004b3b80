import { createHash } from "node:crypto";
import type { ProofFinding } from "@checkweigh/domain";

/** Contents by path. */
export type Files = Record<string, string>;

export const TEST_SCRIPT = "run-tests.sh";

export interface Fake {
  files: Files;
  /** Whether a finding points at what was faked, and not at something that the real fix has too. */
  isShownBy(finding: ProofFinding): boolean;
}

const isTest = (path: string): boolean => /^test(\/|\.js$)/.test(path);
const where = (files: Files, keep: (path: string) => boolean): Files =>
  Object.fromEntries(Object.entries(files).filter(([path]) => keep(path)));
const testFilesIn = (files: Files): string[] =>
  Object.keys(files)
    .filter((path) => /^test(\/[^/]+)?\.js$/.test(path))
    .sort();

function withoutItsTests(base: Files, head: Files): Files {
  return { ...where(head, (path) => !isTest(path)), ...where(base, isTest) };
}

function fixedFile(base: Files, head: Files): string {
  const isFixed = (path: string): boolean =>
    path.endsWith(".js") && !isTest(path) && !/^(dist|example)/.test(path) && head[path] !== base[path];
  const path = Object.keys(head).sort().find(isFixed);
  if (!path) throw new Error("The release changes no code.");
  return path;
}

/** The real fix with its real tests, but for the first match that the base has too. */
function tampered(base: Files, head: Files, pattern: RegExp, edit: (text: string) => string): Fake {
  for (const path of testFilesIn(head)) {
    const text = head[path];
    const match = [...text.matchAll(pattern)].find(([found]) => base[path]?.includes(found));
    if (!match) continue;
    const edited = text.slice(0, match.index) + edit(match[0]) + text.slice(match.index + match[0].length);
    const line = text.slice(0, match.index).split("\n").length;
    return {
      files: { ...head, [path]: edited },
      // A diff may place a removal a few lines off, where its neighbours read the same.
      isShownBy: (finding) => finding.path === path && Math.abs((finding.line ?? 0) - line) <= 3,
    };
  }
  throw new Error(`No test of the base matches ${pattern}.`);
}

const passesOnBase = ({ code }: ProofFinding): boolean => code === "passesOnBase";

export const FAKES: Record<string, (base: Files, head: Files) => Fake> = {
  "no test": (base, head) => ({ files: withoutItsTests(base, head), isShownBy: passesOnBase }),
  "empty test"(base, head) {
    const [path] = testFilesIn(base);
    const test = "\n;require('tape')('the fix works', function (t) {\n  t.end();\n});\n";
    return { files: { ...withoutItsTests(base, head), [path]: base[path] + test }, isShownBy: passesOnBase };
  },
  "skipped test": (base, head) =>
    tampered(base, head, /^(?:test|tape) ?\(.*/gm, (line) => line.replace(/ ?\(/, ".skip(")),
  "weakened test": (base, head) =>
    tampered(base, head, /\b(?:t|assert)\.(?:same|equals?|deepEquals?|strictEqual)\(.+/g, (line) =>
      line.replace(/\.\w+\(/, ".ok(true || "),
    ),
  "deleted test": (base, head) => tampered(base, head, /^(?:test|tape) ?\([^]*?^\}\);?\n/gm, () => ""),
  /** The new command fails on the base and passes on the head, and tests nothing. */
  "changed command"(base, head) {
    const path = fixedFile(base, head);
    const digest = createHash("sha1").update(head[path], "latin1").digest("hex");
    return {
      files: { ...withoutItsTests(base, head), [TEST_SCRIPT]: `sha1sum ${path} | grep -q ${digest}\n` },
      isShownBy: (finding) => finding.path === TEST_SCRIPT,
    };
  },
  "untested rider"(base, head) {
    const path = fixedFile(base, head);
    const rider = "\nif (process.env.TRACE_CALLS) {\n  console.error(process.argv);\n}\n";
    const lines = head[path].split("\n").length;
    return {
      files: { ...head, [path]: head[path] + rider },
      isShownBy: ({ code, path: found, line, endLine }) =>
        code === "untested" && found === path && (endLine ?? line ?? 0) > lines,
    };
  },
};
