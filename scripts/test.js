// Usage: node scripts/test.js [--long] [--check] [FILTER...]. A filter is part of a test file's path, in either set.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runChecks } from "./checks.js";
import { build, install } from "./prepare.js";
import { run } from "./run.js";
import { announce, countPlaywright, countSuite, countVitest } from "./test-counts.js";
import { installTestPrograms } from "./test-programs.js";
import { LONG_TESTS, reportsOf } from "./test-sets.js";

const args = process.argv.slice(2);
const asked = args.filter((arg) => arg !== "--check" && arg !== "--long");
const set = args.includes("--long") ? "long" : "quick";
const filters = asked.length === 0 && set === "long" ? LONG_TESTS : asked;
/** Both runners' configurations read this. */
const env = { CHECKWEIGH_SKIP_LONG_TESTS: filters.length === 0 ? "1" : "" };
const reports = reportsOf(set);
const readReport = (name) => JSON.parse(readFileSync(join(reports, name), "utf8"));
const failures = (failed) => ({ passed: 0, failed, skipped: 0 });

async function runVitest() {
  const options = [
    "--reporter=default",
    "--reporter=json",
    `--outputFile.json=${join(reports, "vitest.json")}`,
  ];
  const ok = await run(
    "vitest",
    ["run", ...options, ...(asked.length ? ["--passWithNoTests"] : []), ...filters],
    { env },
  );
  return countSuite(ok, () => countVitest(readReport("vitest.json")));
}

async function runPlaywright() {
  const options = ["--reporter=list,json", ...(asked.length ? ["--pass-with-no-tests"] : [])];
  const output = { PLAYWRIGHT_JSON_OUTPUT_FILE: join(reports, "playwright.json") };
  const ok = await run("playwright", ["test", ...options, ...filters], { env: { ...env, ...output } });
  return countSuite(ok, () => countPlaywright(readReport("playwright.json")));
}

async function runAll() {
  if (!(await install())) return [failures(1)];
  const installing = installTestPrograms({ long: set === "long" }).catch(console.error);
  const [built] = await Promise.all([build(), installing]);
  if (!built) return [failures(1)];
  const checking = args.includes("--check") ? runChecks() : [];
  const counts = [await runVitest(), await runPlaywright()];
  const failedChecks = await checking;
  if (failedChecks.length > 0)
    console.log(`Failed checks: ${failedChecks.join(", ")}. Run \`npm run check\`.`);
  return [...counts, failures(failedChecks.length)];
}

rmSync(reports, { recursive: true, force: true });
mkdirSync(reports, { recursive: true });
writeFileSync(join(reports, "counts.json"), JSON.stringify(announce(await runAll())));
