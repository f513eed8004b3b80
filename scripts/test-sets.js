import { join } from "node:path";
import { root } from "./run.js";

const inFolder = (folder, ending, names) => names.map((name) => `${folder}/${name}${ending}`);
const e2e = (...names) => inFolder("test/e2e", ".spec.ts", names);
const scenarios = (...names) => inFolder("test/scenarios", ".test.ts", names);

/** What `npm run test:long` runs. `npm test` runs every other file, so none is left out of both. */
export const LONG_TESTS = [
  // A real Gitea
  ...inFolder("test/forge", ".test.ts", ["gitea", "gitea-issues", "gitea-pulls"]),
  // Volume
  "test/faults/main.test.ts",
  ...inFolder("packages/workspace/src/worktree", ".test.ts", [
    "checkout",
    "honest-clone",
    "plain-git",
    "spares",
  ]),
  "packages/demo/src/agent/main.test.ts",
  "test/proof/trials.test.ts",
  "test/proof/verdicts.test.ts",
  ...scenarios("limits/limits", "team-night", "write-limits"),
  // Many variations of one story, whose plain form is among the quick tests
  ...scenarios(
    "adoption",
    "agent-files",
    "agent-history",
    "as-it-would-merge",
    "budgets",
    "chores",
    "colliding-merges",
    "commands/commands",
    "conversation",
    "disconnect",
    "early-questions",
    "expected-checks",
    "fleet",
    "frozen-worker",
    "going-away",
    "held-up",
    "holds",
    "honest-clone",
    "kept-work",
    "lfs",
    "lost-runs",
    "mended",
    "moving-base",
    "new-database",
    "next-prompt",
    "objections",
    "optional-checks",
    "policy",
    "proof-variations",
    "proposals",
    "real-repositories",
    "red-checks",
    "repeated-errors",
    "reverts",
    "routing-labels",
    "services",
    "status",
    "submodules",
    "taking-over",
    "train",
    "trust",
    "verdicts",
    "vetoes",
    "wording",
    "workspaces",
  ),
  ...e2e("trust"),
  // Crashes
  ...e2e("crash", "sleep", "soak", "start", "workers"),
  // Stories on a real Gitea
  ...e2e("gitea-kills", "gitea-stories"),
  // Packaging, deploying and a released data folder
  "packages/playbook/src/install/verify-install.test.ts",
  "test/release/folder.spec.ts",
  ...e2e("deploy", "own-services", "package"),
  // The self-test for a live forge
  ...scenarios("selftest"),
  ...e2e("selftest"),
  // Real agent CLIs and real packages
  "packages/runners/src/agents/conformance.test.ts",
  ...e2e("real-input", "real-packages"),
  // Stories that each start a stack of their own
  ...e2e(
    "agents",
    "bad-input",
    "conversation",
    "gitea-setup",
    "inbox",
    "lane",
    "proposal",
    "revert",
    "screens",
    "sealed",
    "setup",
    "tutorial",
  ),
];

/**
 * Where a run of the set leaves its reports.
 * @param {string} set
 * @returns {string}
 */
export function reportsOf(set) {
  return join(root, ".cache/test-reports", set);
}
