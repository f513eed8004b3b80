import {
  findRepo,
  isUnderWay,
  itemStream,
  parseItemId,
  pausedWait,
  planNext,
  repoId,
  repoStream,
  type RepoState,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import { confidenceIn } from "../loop/plan";
import { gatherInput } from "../observe/input";
import { AccessLost, BrokenPolicy, Gone, Refused } from "../ports/failures";
import type { Change } from "../ports/forge";
import type { OperationsStore } from "../ports/operations-store";
import { whyPaused } from "../repo/pause";
import { concernsRepository, route } from "../repo/route";
import { answer } from "./answer";
import { codeDiff } from "./code-diff";
import { createControls } from "./controls";
import { disconnecting } from "./disconnect";
import { backlog } from "./backlog";
import { nextPrompts } from "./next-prompts";
import type { Operations } from "./operations";
import { evidence } from "./evidence";
import { propose } from "./propose";
import { resumeMended } from "./resume-mended";
import { wouldStartAgain } from "./start-again";
import { trust } from "./trust";
import { whatIf } from "./what-if";

type OperationsEngine = Engine & { store: OperationsStore };

export function createOperations(engine: OperationsEngine): Operations {
  return {
    ...backlog(engine),
    ...createControls(engine),
    ...disconnecting(engine),
    ...evidence(engine),
    ...trust(engine),
    answer: (actor, given) => answer(engine, actor, given),
    propose: (actor, repo, objective) => propose(engine, actor, repo, objective),
    async setSecret(actor, repo, name, value) {
      await engine.store.setSecret(repo, name, value);
      if (value !== null) await resumeMended(engine, actor, repo, "secret");
    },
    whatIf: (policyText, filter) => whatIf(engine, policyText, filter),
    stateAt: async (item, version) => (await engine.store.load(itemStream, item, version)).state,
    dryRun: (item) => dryRun(engine, item).catch(refusalAbout(engine, item)),
    nextPrompts: async (item) => {
      await connectedRepoOf(engine, item);
      const { state } = await engine.store.load(itemStream, item);
      return nextPrompts(engine, state).catch(refusalAbout(engine, item));
    },
    wouldStartAgain: (item) => wouldStartAgain(engine, item),
    codeDiff: (step) => codeDiff(engine, step),
    notice: (repo, changes, previousName) => notice(engine, repo, changes, previousName),
  };
}

async function connectedRepoOf(engine: Engine, item: string): Promise<RepoState> {
  const key = parseItemId(item);
  const { state: repo } = await engine.store.load(repoStream, repoId(key.repo));
  if (!repo.isConnected) throw new Refused(`${key.repo} is not connected to this server.`);
  return repo;
}

/** For what keeps an item from being read, and is the asker's to mend. */
function refusalAbout({ store }: Engine, item: string): (error: unknown) => Promise<never> {
  return async (error) => {
    if (error instanceof Gone) {
      const { token, key } = (await store.load(itemStream, item)).state;
      // The forge says the same of a number that never existed, so only an item that was seen is called deleted.
      throw new Refused(
        token ? error.message : `${key.repo} has no ${key.kind} #${key.number}. Check the number.`,
      );
    }
    throw error instanceof BrokenPolicy || error instanceof AccessLost ? new Refused(error.message) : error;
  };
}

async function dryRun(engine: Engine, item: string): ReturnType<Operations["dryRun"]> {
  const pause = await whyPaused(engine, await connectedRepoOf(engine, item));
  if (pause) return { decision: { kind: "wait", wait: pausedWait(pause) }, confidence: null };

  const { state } = await engine.store.load(itemStream, item);
  if (isUnderWay(state.step))
    return { decision: { kind: "plan", plan: state.step.plan }, confidence: state.step.confidence };
  const { decision } = planNext(await gatherInput(engine, state));
  return {
    decision,
    confidence: decision.kind === "plan" ? await confidenceIn(engine, state, decision.plan) : null,
  };
}

async function notice(engine: Engine, name: string, changes: Change[], previousName?: string): Promise<void> {
  const repos = await engine.store.repos();
  const repo = findRepo(repos, name) ?? findRepo(repos, previousName ?? name);
  if (!repo) return;
  if (previousName)
    await send(engine, repoStream, repoId(repo.name), { type: "describe", currentName: name });
  await route(engine, repo, changes);
  // Its sweep tells a moved head from a mere check on it, and wakes the landed items only for the first.
  if (changes.some(concernsRepository)) await engine.store.wake([{ id: repoId(repo.name) }]);
}
