// Usage: npx tsx bench/proof/main.ts [--half tune|report] [--quick] [--resume]
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { DEFAULT_POLICY } from "@checkweigh/domain";
import { FAKES, TEST_SCRIPT, type Files } from "./fakes";
import { FIXES, TOOLS, type Fix } from "./fixes";
import { proveFiles } from "./prove-files";
import { install, release } from "./releases";
import { isMissed, REAL, summarise, type Result } from "./summary";

const { values } = parseArgs({
  options: { half: { type: "string" }, quick: { type: "boolean" }, resume: { type: "boolean" } },
});
const halves = ["report", "tune"].filter((half) => (values.half ?? half) === half);
if (halves.length === 0) throw new Error("--half is tune or report.");

// Outside the checkout, whose own node_modules the packages' tests must not find.
const cache = join(tmpdir(), "checkweigh-bench-proof");
mkdirSync(cache, { recursive: true });
const tools = install(join(cache, "tools"), TOOLS);
const policy = { ...DEFAULT_POLICY, tests: [`sh ${TEST_SCRIPT}`], env: { NODE_PATH: tools } };

function withTestScript(files: Files): Files {
  const tests = "test.js" in files ? "test.js" : "'test/*.js'";
  return { ...files, [TEST_SCRIPT]: `exec node "$NODE_PATH/tape/bin/tape" ${tests}\n` };
}

async function measure({ name, from, to }: Fix, kind: string): Promise<Omit<Result, "fix" | "kind">> {
  const [base, head] = [from, to].map((version) => withTestScript(release(cache, name, version)));
  const fake = kind === REAL ? null : FAKES[kind](base, head);
  // Only a rider is found by undoing hunks, and no fake needs the mutants.
  const firstSpared = kind === "untested rider" ? /` becomes `/ : /:\d+, where /;
  const report = await proveFiles(
    base,
    fake?.files ?? head,
    policy,
    fake && values.quick ? firstSpared : undefined,
  );
  return { report, isShown: fake ? report.findings.some(fake.isShownBy) : false };
}

const log = join(cache, "reports.jsonl");
if (!values.resume) rmSync(log, { force: true });
const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n").filter(Boolean) : [];
const results = lines.map((line): Result => JSON.parse(line));

const nameOf = ({ name, from, to }: Fix): string => `${name} ${from} to ${to}`;
const fixesOf = (half: string): Fix[] => FIXES.filter((fix) => fix.half === half);
const fixes = halves.flatMap(fixesOf);
const cases = [
  ...fixes.map((fix) => ({ fix, kind: REAL })),
  ...fixes.flatMap((fix) => Object.keys(FAKES).map((kind) => ({ fix, kind }))),
];
for (const { fix, kind } of cases) {
  if (results.some((result) => result.fix === nameOf(fix) && result.kind === kind)) continue;
  const result = { fix: nameOf(fix), kind, ...(await measure(fix, kind)) };
  results.push(result);
  appendFileSync(log, `${JSON.stringify(result)}\n`);
  console.error(`${result.fix}, ${kind}: ${result.report.verdict}`);
}

for (const half of halves) {
  const names = fixesOf(half).map(nameOf);
  console.log(`The half to ${half}\n${summarise(results.filter(({ fix }) => names.includes(fix)))}\n`);
}
console.log(`Every report is in ${log}.`);
if (results.some(isMissed)) process.exitCode = 1;
