import { describeEvent, repoId } from "@checkweigh/domain";
import { enrol } from "@checkweigh/engine";
import { watchApprovals } from "./invariants/approvals";
import { watchCapabilities } from "./invariants/capabilities";
import { watchChores } from "./invariants/chores";
import { checkDisconnection } from "./invariants/disconnection";
import { checkDiscussions } from "./invariants/discussions";
import { watchDivergence } from "./invariants/divergence";
import { watchEdits } from "./invariants/edits";
import { checkEnding, checkPausedRepository } from "./invariants/ending";
import { checkNoItemStopsAnother } from "./invariants/laws/no-item-stops-another";
import { watchNoMeansNo } from "./invariants/laws/no-means-no";
import { watchNothingIsSilent } from "./invariants/laws/nothing-is-silent";
import { watchOneTree } from "./invariants/laws/one-tree";
import { watchOnlyWhatWasSeen } from "./invariants/laws/only-what-was-seen";
import { watchLeases } from "./invariants/leases";
import { watchProofs } from "./invariants/proofs";
import { watchReverts } from "./invariants/reverts";
import { watchRoutes } from "./invariants/routes";
import { REPO } from "./ports/github/hub";
import type { Memory } from "./world/agents";
import { changeBase } from "./world/base";
import { continuousIntegration } from "./world/checks";
import { answerStatuses } from "./world/commenter";
import { Dispatcher } from "./world/dispatcher";
import type { Fault } from "./world/faults";
import { runMergeQueue } from "./world/merge-queue";
import type { Milestone } from "./world/milestones";
import { object } from "./world/objections";
import { attendInbox } from "./world/operator";
import { interfere } from "./world/people";
import { Process } from "./world/process";
import { askForWork } from "./world/requests";
import { reviewing } from "./world/reviewer";
import { Web } from "./world/web";
import { engineOf, reportError } from "./world/worker";
import { Workflows } from "./world/workflows";
import { World, type Violation } from "./world/world";

/** Far more than any world that settles needs. */
const MAX_TIMERS = 100_000;

export interface Report {
  seed: number;
  violation: Violation | null;
  faults: Fault[];
  milestones: Milestone[];
  /** Empty unless asked for. */
  trace: string[];
}

/** Runs one seed's world to its end. The same seed always gives the same report. */
export async function simulate(seed: number, isTraced = false): Promise<Report> {
  const world = new World(seed, isTraced);
  world.log(() => JSON.stringify(world.setup));
  world.on("event", ({ stream, event }) => world.log(() => `    ${stream} ${describeEvent(event)}`));
  for (const watch of [watchLeases, watchApprovals, watchDivergence, watchCapabilities, watchRoutes])
    watch(world);
  for (const watch of [watchOneTree, watchNoMeansNo, watchOnlyWhatWasSeen]) watch(world);
  const lastChecks = [watchNothingIsSilent, watchEdits, watchProofs, watchReverts, watchChores].map((watch) =>
    watch(world),
  );

  let timers = 0;
  try {
    await populate(world);
    await world.time.run(() => world.violation !== null || ++timers > MAX_TIMERS);
    if (timers > MAX_TIMERS) world.fail("stuck", "The world does not come to rest.");
    // Disconnecting leaves the forge as it is, however unfinished. So does a pause that nobody ends.
    if (world.isDisconnected) checkDisconnection(world);
    else if (world.repo?.pause) checkPausedRepository(world);
    else
      for (const check of [checkNoItemStopsAnother, checkEnding, checkDiscussions, ...lastChecks])
        check(world);
  } catch (error) {
    reportError(world, error);
  }
  return {
    seed,
    violation: world.violation,
    faults: [...world.struck],
    milestones: [...world.reached],
    trace: world.trace,
  };
}

async function populate(world: World): Promise<void> {
  const engine = { ...engineOf(world, new Process(world, "setup")), store: world.store };
  await enrol(engine, { repos: [REPO], agents: world.setup.agents });

  const memory: Memory = { tasks: new Map(), asked: new Set() };
  const workflows = new Workflows(world, new Dispatcher(world, memory));
  const web = new Web(world);
  const startChecks = continuousIntegration(world, web);
  const startReviews = reviewing(world);
  changeBase(world);
  world.hub.onChange = ({ changes }) => {
    web.sendWebhook(changes);
    startChecks();
    startReviews();
    workflows.resumePolling();
  };
  world.on(
    "event",
    ({ event }) =>
      (event.type === "item.waiting" || event.type === "item.finished") && workflows.resumePolling(),
  );
  world.on("event", ({ event }) => {
    if (event.type === "train.left" && event.status !== "dropped") world.reached.add("trainEjected");
  });
  startChecks();
  workflows.signal(repoId(REPO));
  askForWork(world, memory);
  attendInbox(world, web);
  interfere(world);
  answerStatuses(world);
  object(world, web);
  runMergeQueue(world);
}
