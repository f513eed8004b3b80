import { parsePolicy } from "@checkweigh/domain";
import { prove } from "@checkweigh/engine";
import { createRunners } from "@checkweigh/runners";
import { createSyntax } from "@checkweigh/syntax";
import { join } from "node:path";
import { Project } from "../../packages/workspace/src/testing/project";

export const MAX = "module.exports = function max(a, b) {\n  return a;\n};\n";
export const FIXED = MAX.replace("  return a;", "  if (b - a === 1) return b;\n  return a;");

/** A test file that needs no runner, so that a trial takes one short process. */
export function testsOf(...tests: [name: string, body: string][]): string {
  const declared = tests.map(([name, body]) => `test("${name}", () => {\n  ${body};\n});\n`);
  return `const assert = require("assert");
const max = require("../max.js");
const test = Object.assign((name, run) => run(), { skip() {} });
${declared.join("")}`;
}

export const OLD_TEST: [string, string] = ["takes the first", "assert.equal(max(2, 1), 2)"];
export const NEW_TEST: [string, string] = ["takes the second", "assert.equal(max(1, 2), 2)"];

export const BASE = { "max.js": MAX, "test/max.js": testsOf(OLD_TEST) };
export const FIX = { "max.js": FIXED, "test/max.js": testsOf(OLD_TEST, NEW_TEST) };
export const TESTS = ["node test/max.js"];

const CLOCK = { now: () => new Date().toISOString() };

/** Proves a change with real git, the real sandbox and the real parser. */
export async function proofOf(base, change, policy = {}, { clock = CLOCK, ...request } = {}) {
  const project = new Project(base);
  const runners = createRunners({
    definitions: {},
    stateDir: join(project.folder, "runners"),
    sandbox: true,
    hiddenPaths: [],
    env: process.env,
  });
  const report = await prove(
    { git: project.repo, runners, syntax: createSyntax(), clock },
    {
      base: project.base,
      head: project.commit("change", project.base, change),
      policy: parsePolicy(JSON.stringify({ tests: TESTS, ...policy })).policy,
      folder: "proof",
      signal: new AbortController().signal,
      onEntry() {},
      ...request,
    },
  );
  const found = report.findings.map(({ code, path, line, endLine }) =>
    path ? `${code} ${path}:${line}${endLine ? `-${endLine}` : ""}` : code,
  );
  return { ...report, found };
}
