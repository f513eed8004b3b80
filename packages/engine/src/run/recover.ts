import { clip, itemStream, openRuns, type ItemKey, type RunReport } from "@checkweigh/domain";
import { gitOf, messageOf, type Engine } from "../engine";
import type { Reopened } from "../ports/workspace";
import { endRun, lostRun, type RunCommand } from "./end";
import { untilStored } from "./persist";
import { maskOf, secretsAddedBy } from "./secrets";
import { storeChange } from "./store-change";
import { folderNames } from "./worktree";

const MAX_NEWS = 2000;

/**
 * Ends each run that an earlier worker left unfinished on this disk, and keeps its edits as unpushed work. Call it at
 * a worker's start: after the earlier worker's programs have been ended, and before any run can begin.
 */
export async function recoverRuns(engine: Engine): Promise<void> {
  for (const { id, waitReason } of await engine.store.unfinishedItems()) {
    // The queue can be long, and what waits in it has no run.
    if (waitReason === "agent") continue;
    await recoverRunsOf(engine, id).catch((error: unknown) => engine.onFault?.(error, id));
  }
}

async function recoverRunsOf(engine: Engine, item: string): Promise<void> {
  const { state } = await engine.store.load(itemStream, item);
  const { key } = state;
  for (const { index, command } of openRuns(state.step)) {
    const secrets = await engine.store.secrets(key.repo);
    const worktree = await gitOf(engine, key.repo).reopen(folderNames(key, index).agent, command.id);
    if (!worktree) continue;
    const { news, ...kept } = await keepEdits({ engine, key, command }, worktree, secrets).catch(
      (error: unknown): Kept => ({
        news: `Its edits could not be kept: ${messageOf(error)}`,
        discarded: "own",
      }),
    );
    const report = { ...lostRun(command, clip(maskOf(secrets).text(news), MAX_NEWS)), ...kept };
    await untilStored({ engine }, () => endRun(engine, state, index, command, report));
  }
}

type Kept = { news: string } & Partial<Pick<RunReport, "change" | "discarded">>;

async function keepEdits(
  run: { engine: Engine; key: ItemKey; command: RunCommand },
  worktree: Reopened,
  secrets: Record<string, string>,
): Promise<Kept> {
  const capture = await worktree.capture();
  const leaked = secretsAddedBy(capture, secrets);
  if (leaked.length > 0)
    return {
      news: `Its edits held the secret ${leaked.join(", ")}, so they were discarded.`,
      discarded: "own",
    };
  const { changedSinceCheckout, heldBack, leftOut } = capture;
  const omitted = [...heldBack.map(({ path }) => path), ...leftOut.repositories, ...leftOut.refusals];
  const news = [
    changedSinceCheckout.length > 0
      ? "Its edits were recovered from the disk, untested."
      : "It left no edits to keep.",
    ...(omitted.length > 0 ? [`Left out: ${omitted.join(", ")}`] : []),
  ];
  return {
    news: news.join(" "),
    change: await storeChange(run, worktree, capture, await worktree.mergeParent()),
  };
}
