import type { Random } from "../time/random";

/** How often each strikes, for each chance that it has. Under these alone every item must merge with no hold. */
const MILD = {
  crashBeforeWrite: 0.004,
  crashAfterWrite: 0.004,
  lag: 0.15,
  serverError: 0.03,
  lostReply: 0.04,
  rateLimit: 0.006,
  reviewerObjects: 0.15,
  reviewerComments: 0.15,
  queueEjects: 0.15,
  personApproves: 0.3,
  personAsks: 0.1,
  operatorPauses: 0.008,
  operatorShadows: 0.008,
};

const HARSH = {
  pausedWorker: 0.01,
  databaseError: 0.004,
  droppedWrite: 0.03,
  lateWrite: 0.04,
  longLag: 0.03,
  lostWebhook: 0.3,
  doubledWebhook: 0.15,
  delayedWebhook: 0.2,
  personEdits: 0.1,
  personCloses: 0.015,
  personPushes: 0.04,
  personMeddles: 0.025,
  personReserves: 0.005,
  personHolds: 0.008,
  personStops: 0.008,
  personDequeues: 0.4,
  operatorStops: 0.008,
  operatorDisconnects: 0.002,
  operatorRejects: 0.15,
  policyChanges: 0.01,
  baseMoves: 0.02,
  baseMovesFile: 0.02,
  baseRewritten: 0.01,
  checkFlakes: 0.15,
  agentHangs: 0.08,
  agentLies: 0.15,
  agentChangesNothing: 0.12,
  agentFails: 0.08,
};

export type Fault = keyof typeof MILD | keyof typeof HARSH;
export const FAULTS = Object.keys({ ...MILD, ...HARSH }) as Fault[];

export type Rates = Partial<Record<Fault, number>>;

/** A world gets only some of the faults: with all at once, the early ones would hide what the others can do. */
export function chooseRates(random: Random, isMild: boolean): Rates {
  const chosen = Object.entries(isMild ? MILD : { ...MILD, ...HARSH }).filter(() =>
    random.chance(isMild ? 0.7 : 0.45),
  );
  return Object.fromEntries(chosen.map(([fault, rate]) => [fault, rate * random.pick([0.5, 1, 2, 3])]));
}
