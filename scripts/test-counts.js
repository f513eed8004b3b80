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
