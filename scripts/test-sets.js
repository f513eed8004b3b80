import { join } from "node:path";
import { root } from "./run.js";

const inFolder = (folder, ending, names) => names.map((name) => `${folder}/${name}${ending}`);
const e2e = (...names) => inFolder("test/e2e", ".spec.ts", names);
const scenarios = (...names) => inFolder("test/scenarios", ".test.ts", names);

/** What `npm run test:long` runs. `npm test` runs every other file, so none is left out of both. */
export const LONG_TESTS = [
  // Volume
  "test/faults/main.test.ts",
  "packages/workspace/src/worktree/plain-git.test.ts",
  ...scenarios("limits/limits", "team-night", "write-limits"),
  // Many variations of one story, whose plain form is among the quick tests
  ...scenarios(
    "adoption",
    "agent-history",
    "as-it-would-merge",
    "chores",
    "commands/commands",
    "expected-checks",
    "kept-work",
    "lfs",
  ),
  ...scenarios(
    "moving-base",
    "new-database",
    "objections",
    "optional-checks",
    "real-repositories",
    "routing-labels",
    "services",
    "submodules",
    "train",
    "verdicts",
    "vetoes",
  ),
  // Crashes
  ...e2e("crash", "start", "workers"),
  // Packaging, deploying and a released data folder
  "packages/playbook/src/install/verify-install.test.ts",
  "test/release/folder.spec.ts",
  ...e2e("deploy", "own-services", "package"),
  // Real agent CLIs and real packages
  "packages/runners/src/agents/conformance.test.ts",
  ...e2e("real-input", "real-packages"),
  // Stories that each start a stack of their own
  ...e2e("agents", "bad-input", "conversation", "inbox", "lane", "proposal", "screens", "setup"),
];

/**
 * Where a run of the set leaves its reports.
 * @param {string} set
 * @returns {string}
 */
export function reportsOf(set) {
  return join(root, ".cache/test-reports", set);
}
