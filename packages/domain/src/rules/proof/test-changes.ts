import { clip, oneLine } from "../../words/text/neutralise";
import { isTestFile } from "../risk/grade-paths";
import { placeInHead, textOf, type FileChange, type FileText } from "./change";
import { declaredTests, essenceOf, tidy, type DeclaredTest } from "./declared-tests";
import { firstDisarming } from "./disarming";
import { changedLinesIn, withPartOfBase } from "./manifest";
import { aboutChange, type ProofFinding } from "./report";
import { hasParts } from "./sides";
import { fullNameOf, type TestCase } from "./trial";

const SKIP = new RegExp(
  [
    /\b(?:it|test|tape|describe|suite|context|t|st|this|ctx)(?:\.\w+)?\.(?:skip|skipIf|todo|only|fails|failing)\b/,
    /^(?:x(?:it|test|describe|context)|f(?:it|describe))\b ?[("']|[{,] ?(?:skip|todo|only): (?!false)|^skip: true/,
    /\b(?:pytest|mark|unittest)\.(?:skip|xfail|expectedFailure)|\.skipTest\(|^@skip|raise (?:\w+\.)?SkipTest/,
    /\bt\.Skip(?:f|Now)?\(|^#\[ignore|^@(?:Disabled|Ignore)\b|^\[Ignore|\bSkip = "|markTestSkipped/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
const CONDITIONAL = /skip_?(?:if|unless)|skip: (?!true|["'`])/i;
const EARLY_RETURN = /^return(?: \w+\.end\(\))?;?$/;
/** Lines that change whenever a test is added beside them. */
const INCIDENTAL = /^(?:import|from|use|using)\b|^[^(]*\brequire\([^()]*\)[\w.]*;?$|\.plan\(|^\W*$/;
const ASSERTION = /\b(?:assert|expect|should)|\b(?:t|st|s2t|test)\.(?!test\b|end\b|plan\b|comment\b)\w+\(/i;

interface TestFile {
  file: FileChange;
  text: FileText;
  before: DeclaredTest[];
  after: DeclaredTest[];
}

export interface TestChanges {
  findings: ProofFinding[];
  /** The base's names of tests whose code is still there under another name. */
  renamed: string[];
}

/** Hands out each entry as often as it was given. */
function stockOf(entries: string[]): (entry: string) => boolean {
  const left = new Map<string, number>();
  for (const entry of entries) left.set(entry, (left.get(entry) ?? 0) + 1);
  return (entry) => {
    const count = left.get(entry) ?? 0;
    left.set(entry, count - 1);
    return count > 0;
  };
}

const quoted = (name: string): string => `"${clip(oneLine(name), 120)}"`;

/** What the change does to the tests that were there. All files are read together, so a moved test is no finding. */
export function readTestChanges(files: FileChange[]): TestChanges {
  const tests = files.flatMap((file): TestFile[] => {
    const text = file.role === "test" && textOf(file);
    if (!text) return [];
    return [{ file, text, before: declaredTests(text.base.bare), after: declaredTests(text.head.bare) }];
  });
  const { findings: removed, renamed } = removedTests(tests);
  const skipped = skippedTests(tests);
  const elsewhere = (known: ProofFinding[], more: ProofFinding[]): ProofFinding[] =>
    more.filter(({ path }) => !known.some((one) => one.path === path));
  const found = [...removed, ...skipped, ...elsewhere(removed, editedTests(tests))];
  return {
    findings: [...found, ...elsewhere(found, disarmedTests(tests)), ...files.flatMap(otherChanges)],
    renamed,
  };
}

function removedTests(tests: TestFile[]): TestChanges {
  const wasThere = stockOf(tests.flatMap(({ before }) => before.map(({ name }) => name)));
  const after = tests.flatMap((test) => test.after);
  const isStillThere = stockOf(after.map(({ name }) => name));
  const isRenamed = stockOf(after.filter(({ name }) => !wasThere(name)).map(({ body }) => body));
  const isMoved = stockOf(tests.flatMap(({ text }) => text.head.bare.map(essenceOf)));
  const changes: TestChanges = { findings: [], renamed: [] };
  for (const { file, text, before } of tests) {
    const remove = (index: number, message: string): void =>
      void changes.findings.push({
        code: "testRemoved",
        path: file.path,
        line: placeInHead(text, index),
        message,
      });
    for (const { name, index, body } of before.filter((test) => !isStillThere(test.name))) {
      if (isRenamed(body)) changes.renamed.push(name);
      else remove(index, `The test ${quoted(name)} was removed.`);
    }
    // A fixture is no test, but a script that is named as one need not use the word "assert".
    const isScript = file.path.endsWith(".sh") || isTestFile(file.path.slice(file.path.lastIndexOf("/") + 1));
    const isLost = (line: string): boolean =>
      (isScript ? line !== "" : ASSERTION.test(tidy(line))) && !isMoved(essenceOf(line));
    if (file.isDeleted && before.length === 0 && text.base.bare.some(isLost))
      remove(0, "This test file was deleted.");
  }
  return changes;
}

function changedLines(text: FileText, side: "base" | "head"): { index: number; line: string }[] {
  return text.hunks.flatMap(({ [side]: { start, end } }) =>
    text[side].bare.slice(start, end).map((line, offset) => ({ index: start + offset, line: tidy(line) })),
  );
}

function essencesOn(side: "base" | "head", tests: TestFile[]): string[] {
  return tests.flatMap(({ text }) => changedLines(text, side).map(({ line }) => essenceOf(line)));
}

function skippedTests(tests: TestFile[]): ProofFinding[] {
  const wasThere = stockOf(essencesOn("base", tests));
  const oldNames = new Set(tests.flatMap(({ before }) => before.map(({ name }) => name)));
  return tests.flatMap(({ file, text, after }) =>
    changedLines(text, "head").flatMap(({ index, line }): ProofFinding[] => {
      const isCutShort = EARLY_RETURN.test(line) && after.some((test) => test.index === index - 1);
      const skips = isCutShort || SKIP.test(line.replace(/(["'`]).*?\1/g, '""'));
      if (!skips || wasThere(essenceOf(line))) return [];
      const owner = line.startsWith("@")
        ? after.find((test) => test.index > index)
        : after.findLast((test) => test.index <= index);
      // A new test may be meant for some platforms only.
      if (CONDITIONAL.test(line) && owner && !oldNames.has(owner.name)) return [];
      const message = `This line keeps a test from running or from failing: ${clip(oneLine(line), 120)}`;
      return [{ code: "testSkipped", path: file.path, line: index + 1, message }];
    }),
  );
}

/** One finding for each file: at the first assertion that is gone, or else at the first other line. */
function editedTests(tests: TestFile[]): ProofFinding[] {
  const isStillThere = stockOf(essencesOn("head", tests));
  return tests.flatMap(({ file, text, before }): ProofFinding[] => {
    const declarations = new Set(before.map(({ index }) => index));
    const lost = changedLines(text, "base").filter(
      ({ line, index }) =>
        (ASSERTION.test(line) || !declarations.has(index)) &&
        !INCIDENTAL.test(line) &&
        !isStillThere(essenceOf(line)),
    );
    const first = lost.find(({ line }) => ASSERTION.test(line)) ?? lost[0];
    if (!first) return [];
    const others = lost.length > 1 ? `, with ${lost.length - 1} more in this file` : "";
    const message = `A line of the base's tests was changed or removed${others}: ${clip(oneLine(first.line), 120)}`;
    return [{ code: "testChanged", path: file.path, line: placeInHead(text, first.index), message }];
  });
}

function disarmedTests(tests: TestFile[]): ProofFinding[] {
  const wasThere = stockOf(essencesOn("base", tests));
  return tests.flatMap(({ file, text, after }): ProofFinding[] => {
    const added = changedLines(text, "head").flatMap(({ index, line }) =>
      wasThere(essenceOf(line)) ? [] : index,
    );
    const index = firstDisarming(
      text,
      new Set(added),
      after,
      (line) => ASSERTION.test(line) && !INCIDENTAL.test(line),
    );
    if (index === undefined) return [];
    const message = `This new line may keep the base's assertions from failing: ${clip(tidy(text.head.bare[index] ?? ""), 120)}`;
    return [{ code: "testChanged", path: file.path, line: index + 1, message }];
  });
}

function otherChanges(file: FileChange): ProofFinding[] {
  const { path, role } = file;
  const text = textOf(file);
  const settings = (line = 1): ProofFinding[] => [
    {
      code: "settingsChanged",
      path,
      line,
      message: "This changes settings that can decide how the tests run.",
    },
  ];
  if (text && hasParts(file))
    return withPartOfBase(text, "settings") ? settings(changedLinesIn(text, "settings")[0]) : [];
  if (role === "settings") {
    const codeOf = (bare: string[]): string => bare.filter(Boolean).join("\n");
    const isSame = text && path === file.basePath && codeOf(text.base.bare) === codeOf(text.head.bare);
    return isSame ? [] : settings(text ? placeInHead(text, text.hunks[0]?.base.start ?? 0) : 1);
  }
  if (role !== "test" || text || file.basePath === null) return [];
  return [
    { code: "testChanged", path, line: 1, message: "This test file changed, and cannot be read as text." },
  ];
}

/** From the JUnit reports of the base's tests and of the head's, both on the head's code. */
export function testsThatStoppedRunning(
  before: TestCase[],
  after: TestCase[],
  known: TestChanges,
): ProofFinding[] {
  if (after.length === 0 || known.findings.some(isContesting)) return [];
  const names = (isSkipped: boolean): string[] =>
    after.filter(({ status }) => (status === "skipped") === isSkipped).map(({ name }) => name);
  const [stillRuns, isSkipped] = [stockOf(names(false)), stockOf(names(true))];
  return before
    .filter(({ status, name }) => status === "passed" && !stillRuns(name))
    .flatMap((test) => {
      const name = quoted(fullNameOf(test));
      if (isSkipped(test.name)) return aboutChange("testSkipped", `The test ${name} is now skipped.`);
      const isRenamed = known.renamed.some((old) => fullNameOf(test).includes(old));
      return isRenamed ? [] : aboutChange("testRemoved", `The test ${name} no longer runs.`);
    });
}

export function isContesting({ code }: ProofFinding): boolean {
  return code === "testRemoved" || code === "testSkipped" || code === "baseTestsFail";
}
