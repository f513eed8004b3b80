import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { root } from "./run.js";

const MAX_MESSAGE = 1500;

const inVitest = ({ testResults }) =>
  testResults.flatMap(({ name, status, message, assertionResults }) => {
    const file = relative(root, name);
    const failed = assertionResults.filter((test) => test.status === "failed");
    if (status === "failed" && failed.length === 0) return [{ name: file, message }];
    return failed.map((test) => ({ name: `${file}: ${test.fullName}`, message: test.failureMessages[0] }));
  });

const inPlaywright = ({ suites = [], specs = [] }) => [
  ...specs
    .filter(({ ok }) => !ok)
    .map(({ file, title, tests }) => ({
      name: `${file}: ${title}`,
      message: tests[0]?.results[0]?.error?.message,
    })),
  ...suites.flatMap(inPlaywright),
];

/**
 * Each failure in a folder of reports, to be printed last: a long log is often kept only from its end.
 * @param {string} reports
 * @returns {string[]}
 */
export function failuresIn(reports) {
  return Object.entries({ "vitest.json": inVitest, "playwright.json": inPlaywright })
    .filter(([name]) => existsSync(join(reports, name)))
    .flatMap(([name, read]) => read(JSON.parse(readFileSync(join(reports, name), "utf8"))))
    .map(({ name, message = "" }) => `Failed: ${name}\n${message.slice(0, MAX_MESSAGE)}\n`);
}
