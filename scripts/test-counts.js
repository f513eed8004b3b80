/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */

/**
 * Reads Vitest's JSON report. A file that failed outside any test, as on import, counts as one failure.
 * @returns {Counts}
 */
export function countVitest(report) {
  const tests = report.testResults.flatMap((file) => file.assertionResults);
  const having = (status) => tests.filter((test) => test.status === status).length;
  const crashed = report.testResults.filter(
    (file) => file.status === "failed" && !file.assertionResults.some((test) => test.status === "failed"),
  );
  const [passed, failed] = [having("passed"), having("failed")];
  return { passed, failed: failed + crashed.length, skipped: tests.length - passed - failed };
}

/**
 * Reads Playwright's JSON report.
 * @returns {Counts}
 */
export function countPlaywright({ stats, errors }) {
  return {
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky + errors.length,
    skipped: stats.skipped,
  };
}

/**
 * A suite that left no readable report, or exited badly with no failure in it, has failed all the same.
 * @param {boolean} exitedWell
 * @param {() => Counts} readCounts
 * @returns {Counts}
 */
export function countSuite(exitedWell, readCounts) {
  try {
    const counts = readCounts();
    return exitedWell ? counts : { ...counts, failed: Math.max(1, counts.failed) };
  } catch {
    return { passed: 0, failed: 1, skipped: 0 };
  }
}

/**
 * Prints the sum as the closing line, and fails this process if a test failed or none passed.
 * @param {Counts[]} suites
 * @returns {Counts}
 */
export function announce(suites) {
  const [passed, failed, skipped] = ["passed", "failed", "skipped"].map((kind) =>
    suites.reduce((sum, suite) => sum + suite[kind], 0),
  );
  if (skipped > 0) console.log(`${skipped} skipped`);
  console.log(`${passed} passed, ${failed} failed`);
  if (failed > 0 || passed === 0) process.exitCode = 1;
  return { passed, failed, skipped };
}
