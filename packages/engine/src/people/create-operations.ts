import {
  findRepo,
  isUnderWay,
  itemStream,
  parseItemId,
  pausedWait,
  planNext,
  repoId,
  repoStream,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import { confidenceIn } from "../loop/plan";
import { gatherInput } from "../observe/input";
import { AccessLost, BrokenPolicy, Gone, Refused } from "../ports/failures";
import type { Change } from "../ports/forge";
import type { Queries } from "../ports/queries";
import { whyPaused } from "../repo/pause";
import { concernsRepository, route } from "../repo/route";
import { answer } from "./answer";
import { codeDiff } from "./code-diff";
import { createControls } from "./controls";
import { backlog } from "./backlog";
import type { Operations } from "./operations";
import { evidence } from "./evidence";
import { propose } from "./propose";
import { wouldStartAgain } from "./start-again";
import { whatIf } from "./what-if";

type OperationsEngine = Engine & { store: Queries };

export function createOperations(engine: OperationsEngine): Operations {
  return {
    ...backlog(engine),
    ...createControls(engine),
    ...evidence(engine),
    answer: (actor, given) => answer(engine, actor, given),
    propose: (actor, repo, objective) => propose(engine, actor, repo, objective),
    whatIf: (policyText, filter) => whatIf(engine, policyText, filter),
    stateAt: async (item, version) => (await engine.store.load(itemStream, item, version)).state,
    dryRun: (item) => dryRun(engine, item),
    wouldStartAgain: (item) => wouldStartAgain(engine, item),
    codeDiff: (step) => codeDiff(engine, step),
    notice: (repo, changes, previousName) => notice(engine, repo, changes, previousName),
  };
}

async function dryRun(engine: Engine, item: string): ReturnType<Operations["dryRun"]> {
  const key = parseItemId(item);
  const { state: repo } = await engine.store.load(repoStream, repoId(key.repo));
  if (!repo.isConnected) throw new Refused(`${key.repo} is not connected to this server.`);
  const pause = await whyPaused(engine, repo);
  if (pause) return { decision: { kind: "wait", wait: pausedWait(pause) }, confidence: null };

  const { state } = await engine.store.load(itemStream, item);
  if (isUnderWay(state.step))
    return { decision: { kind: "plan", plan: state.step.plan }, confidence: state.step.confidence };
  try {
    const { decision } = planNext(await gatherInput(engine, state));
    return {
      decision,
      confidence: decision.kind === "plan" ? await confidenceIn(engine, state, decision.plan) : null,
    };
  } catch (error) {
    throw error instanceof Gone || error instanceof BrokenPolicy || error instanceof AccessLost
      ? new Refused(error.message)
      : error;
  }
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
