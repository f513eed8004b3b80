import { passesOnlyInWorktree, type ScriptResult } from "@checkweigh/domain";
import { gitOf } from "../engine";
import type { Capture, Start, Worktree } from "../ports/workspace";
import type { Checkout, Run } from "./context";
import { failuresIn, launchIn, runScripts, runTests } from "./scripts";
import { maskOf, secretsAddedBy } from "./secrets";
import { folderNames } from "./worktree";

export interface Tested {
  /** The tree that the tests ran on, which is the one to push. */
  capture: Capture;
  tests: ScriptResult[];
}

/**
 * Runs set-up and the tests in a new clone of the captured change, where nothing else that the agent left can help
 * them. Tracked files that set-up regenerates there join the change first.
 */
export async function testFreshClone(run: Run, checkout: Checkout, captured: Capture): Promise<Tested> {
  const { engine, key, index, policy, secrets } = run;
  if (policy.tests.length === 0 && !maySetUpTellMore(run, checkout, captured))
    return { capture: captured, tests: [] };

  const names = folderNames(key, index);
  const cloneOf = ({ patch }: Capture): Promise<Clone> => {
    const { base, mergeParent } = checkout.start;
    const carry = { base, mergeParent, patch };
    return setUpClone(run, names.tests, { ...checkout.start, carry, committedAt: engine.clock.now() });
  };
  try {
    let capture = captured;
    let clone = await cloneOf(capture);
    const regenerated = clone.failures.length > 0 ? [] : await regeneratedIn(run, checkout, clone.worktree);
    if (regenerated.length > 0) {
      const whole = await clone.worktree.capture(regenerated);
      const leaked = secretsAddedBy(whole, secrets);
      if (leaked.length > 0) return { capture, tests: [leakedBySetUp(run, leaked, regenerated)] };
      capture = { ...whole, changedSinceCheckout: [...captured.changedSinceCheckout, ...regenerated] };
      // A set-up step may have read a file before a later step regenerated it.
      clone = await cloneOf(capture);
    }
    const { worktree, failures } = clone;
    const attempt = (place: Worktree): Promise<ScriptResult[]> => {
      const launch = launchIn(place, policy, run.signal, run.onEntry);
      return failures.length > 0
        ? runScripts(run.runners, policy.setup, launch, secrets)
        : runTests(run.runners, policy, launch);
    };
    const results = failures.length > 0 ? failures : await attempt(worktree);
    return { capture, tests: await explained(run, checkout.worktree, worktree, results, attempt) };
  } finally {
    for (const name of [names.tests, names.base]) await gitOf(engine, key.repo).remove(name);
  }
}

/** Set-up has already passed on this very tree if the agent changed nothing. */
function maySetUpTellMore({ policy }: Run, { setUp, setUpFailure }: Checkout, capture: Capture): boolean {
  if (policy.setup.length === 0) return false;
  return setUpFailure !== null || setUp.tracked.length + capture.changedSinceCheckout.length > 0;
}

interface Clone {
  worktree: Worktree;
  /** Of set-up. */
  failures: ScriptResult[];
}

async function setUpClone(run: Run, name: string, start: Start): Promise<Clone> {
  const { engine, key, runners, policy, secrets, signal, onEntry } = run;
  const git = gitOf(engine, key.repo);
  await git.remove(name);
  const worktree = await git.checkout(name, start);
  const launch = launchIn(worktree, policy, signal, onEntry);
  return { worktree, failures: failuresIn(await runScripts(runners, policy.setup, launch, secrets)) };
}

/** The tracked files that set-up changes here but not on the base. One that it rewrites on both is not the change's doing. */
async function regeneratedIn(run: Run, { start, setUp }: Checkout, clone: Worktree): Promise<string[]> {
  const { engine, key, index, policy, onto } = run;
  const changed = policy.setup.length > 0 ? (await clone.settle()).tracked : [];
  if (changed.length === 0) return [];

  const base = start.mergeParent ?? (await gitOf(engine, key.repo).compare(onto.sha, start.base)).mergeBase;
  // What set-up did before the agent may settle it. What it did not do proves nothing: that folder kept ignored files.
  const beganOnBase = start.base === base && start.carry === null;
  if (beganOnBase && without(changed, setUp.tracked).length === 0) return [];

  const onBase = { ...start, base, mergeParent: null, carry: null };
  const { worktree } = await setUpClone(run, folderNames(key, index).base, onBase);
  const { tracked, made } = await worktree.settle();
  return run.signal.aborted ? [] : without(changed, [...tracked, ...made]);
}

function without(paths: string[], others: string[]): string[] {
  const unwanted = new Set(others);
  return paths.filter((path) => !unwanted.has(path));
}

function leakedBySetUp({ policy }: Run, secrets: string[], paths: string[]): ScriptResult {
  return {
    command: policy.setup.join(" && "),
    passed: false,
    output: `Set-up writes the secret ${secrets.join(", ")} into a tracked file. It changes: ${paths.join(", ")}. Leave that file untracked.`,
  };
}

/** If what failed in the clone passes in the agent's folder, adds to the failure how the two differ. */
async function explained(
  { engine, signal, secrets, onEntry }: Run,
  agents: Worktree,
  clone: Worktree,
  results: ScriptResult[],
  attempt: (place: Worktree) => Promise<ScriptResult[]>,
): Promise<ScriptResult[]> {
  const [failed] = failuresIn(results);
  if (!failed || signal.aborted) return results;
  const unlike = await agents.filesUnlike(clone);
  // A tracked file that the tests wrote in the clone differs through no doing of the agent's.
  const files = unlike.length > 0 ? without(unlike, (await clone.settle()).tracked) : [];
  if (files.length === 0) return results;

  const notice = (text: string): void => onEntry({ at: engine.clock.now(), kind: "notice", text });
  notice("That failed in a fresh clone of the change. Trying the same in the agent's folder, to compare.");
  const inFolder = await attempt(agents);
  if (!inFolder.some(({ command, passed }) => passed && command === failed.command)) return results;
  const note = maskOf(secrets).text(passesOnlyInWorktree(files));
  notice(note);
  return results.map((result) =>
    result.passed ? result : { ...result, output: `${result.output}\n\n${note}` },
  );
}
