import {
  aboard,
  itemId,
  itemStream,
  passengerOf,
  repoId,
  repoStream,
  trainBranch,
  type BranchReading,
  type IssueSnapshot,
  type IssueWork,
  type ItemState,
  type Passenger,
  type TrainSnapshot,
  type TrainWork,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import { readLogs } from "./logs";
import type { Observer } from "./observer";

export const trainObserver: Observer<BranchReading, TrainWork> = {
  read: ({ github }, state) => github.repo(state.key.repo).readBranch(trainBranch(state)),

  async complete(engine, { key, work }, reading): Promise<TrainSnapshot> {
    const [github, git] = [engine.github.repo(key.repo), gitOf(engine, key.repo)];
    const { branch, pull, repository } = reading;
    const heads = aboard(work).map(({ head }) => head);
    const passengers: TrainSnapshot["passengers"] = [];
    for (const passenger of await passengersIn(engine, key.repo)) {
      // A conditional read, which costs no quota while the head stays where it is.
      const isAboard = aboard(work).some(({ issue }) => issue === passenger.issue);
      passengers.push({
        ...passenger,
        head: isAboard ? await github.readBranchHead(passenger.branch) : passenger.greenHead,
      });
    }
    const merged = work.base && !work.trees ? await git.bundle(work.base, heads) : null;
    return {
      ...reading,
      passengers,
      bundle: merged && { base: merged.base, baseTree: merged.baseTree, steps: merged.steps },
      comparison:
        branch && pull?.state === "open" ? await git.compare(repository.defaultSha, branch.head.sha) : null,
      logs: pull && work.rerunHead === pull.headSha ? await readLogs(github, pull) : {},
    };
  },
};

export async function passengersIn({ store }: Engine, repo: string): Promise<Passenger[]> {
  const landed = (await store.unfinishedItems({ repo })).filter(
    ({ kind, pull }) => kind === "issue" && pull !== null,
  );
  const states = await Promise.all(landed.map(({ id }) => store.load(itemStream, id)));
  return states.flatMap(({ state }) => passengerOf(state as ItemState<IssueWork>) ?? []);
}

/** What the train that an issue is on, or else the latest one, says of it. */
export async function seatOf(
  { store }: Engine,
  { key, work }: ItemState<IssueWork>,
): Promise<IssueSnapshot["train"]> {
  const number =
    work.train ?? (work.landedAt && (await store.load(repoStream, repoId(key.repo))).state.trains);
  if (!number) return null;
  const train = (await store.load(itemStream, itemId({ repo: key.repo, kind: "train", number })))
    .state as ItemState<TrainWork>;
  const members = train.work.members ?? [];
  const seat = members.find(({ issue }) => issue === key.number);
  return seat
    ? {
        number,
        pull: train.work.pull,
        seat,
        isOver: train.outcome !== null,
        hasMerged: members.some(({ status }) => status === "merged"),
        isEmpty: aboard(train.work).length === 0,
      }
    : null;
}
