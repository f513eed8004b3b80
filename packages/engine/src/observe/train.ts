import {
  aboard,
  isActive,
  issueStream,
  itemId,
  passengerOf,
  repoId,
  repoStream,
  rideOf,
  searchOf,
  trainBranch,
  trainStream,
  type BranchReading,
  type IssueState,
  type Lineup,
  type Passenger,
  type Ride,
  type TrainSnapshot,
  type TrainState,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import { readableStates } from "../log/readable";
import type { RepoWorkspace } from "../ports/workspace";
import { againstBase, NOT_COMPARED } from "./against-base";
import { readLogs } from "./logs";
import type { Observer } from "./observer";
import { withOwnPull } from "./own-pull";

export const trainObserver: Observer<TrainState, BranchReading, TrainSnapshot> = {
  async read(engine, state) {
    const forge = engine.forge.repo(state.key.repo);
    return withOwnPull(forge, state, await forge.readBranch(trainBranch(state)));
  },

  async complete(engine, state, reading): Promise<TrainSnapshot> {
    const { key } = state;
    const { lineup, delivery } = state.work;
    const [forge, git] = [engine.forge.repo(key.repo), gitOf(engine, key.repo)];
    const { branch, pull, repository } = reading;
    const heads = aboard(lineup).map(({ head }) => head);
    const passengers: TrainSnapshot["passengers"] = [];
    for (const passenger of await passengersIn(engine, key.repo)) {
      // A conditional read, which costs no quota while the head stays where it is.
      const isAboard = aboard(lineup).some(({ issue }) => issue === passenger.issue);
      passengers.push({
        ...passenger,
        head: isAboard ? await forge.readBranchHead(passenger.branch) : passenger.greenHead,
      });
    }
    const base = repository.defaultSha;
    const baseCommits = passengers.flatMap(({ issue, baseCommits }) =>
      aboard(lineup).some((member) => member.issue === issue) ? baseCommits : [],
    );
    return {
      ...reading,
      passengers,
      ...(lineup && isActive(state) ? await build(git, lineup, reading) : NOTHING_TO_BUILD),
      ...(branch && pull?.state === "open"
        ? await againstBase(git, git.compare(base, branch.head.sha), { base, heads, baseCommits })
        : NOT_COMPARED),
      logs: await readLogs(forge, reading, delivery),
    };
  },
};

type Build = Pick<TrainSnapshot, "bundle" | "nextPush">;

const NOTHING_TO_BUILD: Build = { bundle: null, nextPush: null };

/** Merges the members that the train's branch is to hold next, unless it holds them already. */
async function build(
  git: RepoWorkspace,
  lineup: Lineup,
  { repository, branch }: BranchReading,
): Promise<Build> {
  const { base, trees, pushed } = lineup;
  const search = searchOf(lineup, repository);
  if (trees && search.do !== "test") return NOTHING_TO_BUILD;
  const all = aboard(lineup).map(({ head }) => head);
  const heads = trees && search.do === "test" ? all.slice(0, search.length) : all;
  const isPushed = branch?.head.tree === trees?.[heads.length] && branch?.head.parents[0] === base;
  if (trees && isPushed && pushed?.base === base && pushed.heads.join() === heads.join())
    return NOTHING_TO_BUILD;

  const { patch, ...bundle } = await git.bundle(base, heads);
  const { diff } = await git.compareUnpublished(base, { base, mergeParent: null, patch });
  return {
    bundle: trees ? null : bundle,
    nextPush: { tree: bundle.steps.at(-1)?.tree ?? bundle.baseTree, diff },
  };
}

export async function passengersIn({ store }: Engine, repo: string): Promise<Passenger[]> {
  const landed = (await store.unfinishedItems({ repo })).filter(
    ({ kind, pull }) => kind === "issue" && pull !== null,
  );
  const states = await readableStates(
    store,
    issueStream,
    landed.map(({ id }) => id),
  );
  return states.flatMap((state) => passengerOf(state) ?? []);
}

/** What the train that an issue is on, or else the latest one, says of it. */
export async function readRide({ store }: Engine, { key, work }: IssueState): Promise<Ride | null> {
  if (!work.landing) return null;
  const number = work.landing.train ?? (await store.load(repoStream, repoId(key.repo))).state.trains;
  if (!number) return null;
  const { state } = await store.load(trainStream, itemId({ repo: key.repo, kind: "train", number }));
  return rideOf(state, key.number);
}
