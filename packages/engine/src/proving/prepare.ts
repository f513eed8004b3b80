import {
  baseOf,
  getsSecrets,
  itemId,
  kindOf,
  NO_ORDERS,
  proofTerms,
  provenanceOf,
  repoId,
  repoStream,
  vetoOf,
  type Base,
  type IssueState,
  type Orders,
  type Policy,
  type ProofRun,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { issueObserver } from "../observe/issue";
import { policyOf } from "../observe/observe";
import { whyPaused } from "../repo/pause";

export interface PreparedProof {
  policy: Policy;
  /** The branch that the work is to merge into. */
  onto: Base;
  withholdsSecrets: boolean;
}

const PROVING = { transition: "prove", commands: [], restsOn: {} };

/** Why the issue's proof may not run. It reads only the store, so it can be asked often. */
export async function vetoOfProof(
  engine: Engine,
  state: IssueState,
  onForge: Orders = NO_ORDERS,
): Promise<string | null> {
  const { state: repo } = await engine.store.load(repoStream, repoId(state.key.repo));
  if (!repo.isConnected) return "Its repository was disconnected.";
  const orders = {
    pause: await whyPaused(engine, repo),
    isShadow: repo.isShadow || onForge.isShadow,
    objections: onForge.objections,
  };
  return vetoOf(kindOf(state.key), PROVING, state, orders)?.summary ?? null;
}

/** Reads the forge afresh, since a proof may have queued for long. Null if it may not begin as it was asked for. */
export async function prepareProof(
  engine: Engine,
  state: IssueState,
  run: ProofRun,
): Promise<PreparedProof | null> {
  const snapshot = await issueObserver.complete(engine, state, await issueObserver.read(engine, state));
  const policy = policyOf(snapshot.repository);
  const objections = kindOf(state.key).objections({ snapshot, state, policy, now: engine.clock.now() });
  const isCurrent =
    snapshot.pull?.state === "open" &&
    snapshot.base !== null &&
    snapshot.branch?.head.sha === run.head &&
    proofTerms(policy) === run.terms;
  if (
    !isCurrent ||
    (await vetoOfProof(engine, state, { pause: null, isShadow: policy.shadow, objections }))
  ) {
    await engine.store.wake([{ id: itemId(state.key) }]);
    return null;
  }
  return { policy, onto: baseOf(snapshot), withholdsSecrets: !getsSecrets(policy, provenanceOf(snapshot)) };
}
