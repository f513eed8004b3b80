// Usage: npm test [-- [--check] [FILTER...]]. A filter is part of a test file's path.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runChecks } from "./checks.js";
import { build, install } from "./prepare.js";
import { root, run } from "./run.js";
import { countPlaywright, countSuite, countVitest } from "./test-counts.js";
import { installTestPrograms } from "./test-programs.js";

const args = process.argv.slice(2);
const filters = args.filter((arg) => arg !== "--check");
const reports = join(root, ".cache/test-reports");
const vitestReport = join(reports, "vitest.json");
const playwrightReport = join(reports, "playwright.json");
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const failures = (failed) => ({ passed: 0, failed, skipped: 0 });

async function runVitest() {
  const options = ["--reporter=default", "--reporter=json", `--outputFile.json=${vitestReport}`];
  const ok = await run("vitest", [
    "run",
    ...options,
    ...(filters.length ? ["--passWithNoTests"] : []),
    ...filters,
  ]);
  return countSuite(ok, () => countVitest(readJson(vitestReport)));
}

async function runPlaywright() {
  const options = ["--reporter=list,json", ...(filters.length ? ["--pass-with-no-tests"] : [])];
  const env = { PLAYWRIGHT_JSON_OUTPUT_FILE: playwrightReport };
  const ok = await run("playwright", ["test", ...options, ...filters], { env });
  return countSuite(ok, () => countPlaywright(readJson(playwrightReport)));
}

async function runAll() {
  if (!(await install())) return [failures(1)];
  const [built] = await Promise.all([build(), installTestPrograms().catch(console.error)]);
  if (!built) return [failures(1)];
  rmSync(reports, { recursive: true, force: true });
  mkdirSync(reports, { recursive: true });
  const checking = args.includes("--check") ? runChecks() : [];
  const counts = [await runVitest(), await runPlaywright()];
  const failedChecks = await checking;
  if (failedChecks.length > 0)
    console.log(`Failed checks: ${failedChecks.join(", ")}. Run \`npm run check\`.`);
  return [...counts, failures(failedChecks.length)];
}

const counts = await runAll();
const total = (kind) => counts.reduce((sum, suite) => sum + suite[kind], 0);
if (total("skipped") > 0) console.log(`${total("skipped")} skipped`);
console.log(`${total("passed")} passed, ${total("failed")} failed`);
if (total("failed") > 0 || total("passed") === 0) process.exitCode = 1;
