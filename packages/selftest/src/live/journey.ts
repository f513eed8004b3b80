import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_POLICY, issueId, issueStream, MINUTE, outcomeOf } from "@checkweigh/domain";
import type { Queries, Store } from "@checkweigh/engine";
import { expectLike, present, sees, Unexpected } from "../expect";
import { filed, MARK, markedPolicy, POLICY_FILE, titled } from "../marks";
import type { Scratch } from "../scratch";

const TEXT = "Written by the scripted agent.";
const POLICY = markedPolicy('tests: ["true"]\nrisk: { merge: low }\nproposal: { when: never }');
const PATIENCE_MS = 10 * MINUTE;
const LOOK_EVERY_MS = 250;

/** For a command runner. An agent that exits with no result has agreed or finished. */
export const SCRIPTED_AGENT = `if [ "$CHECKWEIGH_ROLE" = implement ]; then mkdir -p ${MARK} && echo '${TEXT}' > ${filed('"$CHECKWEIGH_ISSUE"')}.txt; fi`;

export interface Stack {
  store: Store & Pick<Queries, "inbox">;
  /** Starts a worker on that store, with `SCRIPTED_AGENT` as its runner. */
  startWorker(): Promise<{ stop(): Promise<void> }>;
}

/** Files a ready issue, and leaves the rest to a worker. */
export async function takeIssueToMerge(scratch: Scratch, stack: Stack): Promise<void> {
  const repo = scratch.forge.repo(scratch.name);
  const { defaultBranch } = await repo.readRepository();
  await scratch.push(defaultBranch, { [POLICY_FILE]: POLICY });
  await sees(scratch, () => repo.readRepository(), { policyText: POLICY });
  const issue = await scratch.fileIssue(titled("Add a file"), "Add a file that is named after this issue.");
  await repo.addLabel(issue, DEFAULT_POLICY.labels.ready);

  const worker = await stack.startWorker();
  const state = await untilOver(scratch, stack, issue).finally(() => worker.stop());
  expectLike({ outcome: outcomeOf(state) }, { outcome: "merged" });
  const branch = present(state.work.attempt.branch, "branch of the agent's");
  await sees(scratch, () => repo.readIssue(issue, { branch, projects: false }), {
    issue: { state: "closed" },
    pull: { state: "merged" },
  });
  await sees(scratch, () => scratch.readFile(defaultBranch, filed(`${issue}.txt`)), `${TEXT}\n`);
}

async function untilOver({ name, signal }: Scratch, { store }: Stack, issue: number) {
  let end = Date.now() + PATIENCE_MS;
  for (;;) {
    const { state } = await store.load(issueStream, issueId(name, issue));
    if (state.life.status === "over") return state;
    const [entry] = await store.inbox();
    if (entry) throw new Unexpected(`Issue #${issue} needs a person: ${entry.summary}`);
    if (state.wait?.subject === "limit") end = Date.now() + PATIENCE_MS;
    if (Date.now() > end) {
      const where = state.wait?.summary ?? `It is ${state.life.status}.`;
      throw new Unexpected(`Issue #${issue} has not merged in ${PATIENCE_MS / MINUTE} minutes. ${where}`);
    }
    await sleep(LOOK_EVERY_MS, null, { signal });
  }
}
